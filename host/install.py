"""Install dmhost and show a match. With --test, run its tests; with --remove, take it off this computer.

It needs only Python, of any recent version, and changes none of that Python's own packages.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

PROJECT = Path(__file__).resolve().parent.parent
INDEX = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/")
PIP = "pip-25.0.1-py3-none-any.whl"
PIP_SHA256 = "c46efd13b6aa8279f33f2864459c8ce587ea6a1a59ee20de055868d8f7688f7f"
# With an older Python, uv fetches one that will do.
THIS_PYTHON = ["--python", sys.executable] if tuple(sys.version_info) >= (3, 11) else []


def main(arguments: list[str]) -> int:
    if arguments[:1] != ["--test"] and arguments not in ([], ["--remove"]):
        print(__doc__)
        return 2
    # Offices and antivirus programs sign secure connections with certificates that only the system knows.
    os.environ.setdefault("UV_SYSTEM_CERTS", "1")
    with tempfile.TemporaryDirectory(prefix="dmhost-install-") as scratch:
        try:
            uv = shutil.which("uv") or fetched_uv(Path(scratch))
            if arguments[:1] == ["--test"]:
                return subprocess.run([uv, "run", "pytest", "-n", "auto", *arguments[1:]], cwd=PROJECT).returncode
            if arguments:
                remove(uv)
            else:
                install(uv)
        except (OSError, subprocess.CalledProcessError) as error:
            cause = error if isinstance(error, OSError) else "see the message above"
            print(f"That did not work: {cause}. It needs the internet, and no dmhost may be running.", file=sys.stderr)
            return 1
    return 0


def install(uv: str) -> None:
    print("Installing dmhost. This takes a minute.", flush=True)
    options = ["--quiet", "--force", "--reinstall-package", "dmhost", "--compile-bytecode", *THIS_PYTHON]
    subprocess.run([uv, "tool", "install", *options, str(PROJECT)], check=True)
    folder = subprocess.check_output([uv, "tool", "dir", "--bin", "--color", "never"], encoding="utf-8").strip()
    dmhost = Path(os.path.normpath(folder)) / "dmhost"
    subprocess.run([str(dmhost), "demo"], check=True)
    if dmhost.parent in map(Path, os.get_exec_path()):
        print("\ndmhost is installed. To host a match, type: dmhost desk")
        return
    subprocess.run([uv, "tool", "update-shell"], capture_output=True)
    print("\ndmhost is installed. To host a match, open a new terminal and type: dmhost desk")
    print(f"If that is not found, type: {dmhost} desk")


def remove(uv: str) -> None:
    subprocess.run([uv, "tool", "uninstall", "--quiet", "dmhost"], check=True)
    print("dmhost is removed. Your matches are still there.")


def fetched_uv(folder: Path) -> str:
    """uv gives dmhost an environment of its own, and is needed only while this runs."""
    pip = ["-m", "pip"] if find_spec("pip") else [str(fetched_pip(folder) / "pip")]
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", "uv", "--target", str(folder / "uv")]
    # A pip that is set to install for the user refuses --target.
    settings = {**os.environ, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
    subprocess.run([sys.executable, *pip, "install", *options, "uv"], check=True, env=settings)
    return str(next(path for path in folder.glob("uv/*/uv*") if path.name in ("uv", "uv.exe") and path.is_file()))


def fetched_pip(folder: Path) -> Path:
    """Debian's and Ubuntu's Python come without it."""
    with urlopen(f"{INDEX}/pip/", timeout=60) as page:
        link = re.search(rf'href="([^"#]*{re.escape(PIP)})', page.read().decode())
    if link is None:
        raise OSError(f"{INDEX} does not have {PIP}")
    with urlopen(urljoin(page.url, link[1]), timeout=60) as file:
        wheel = file.read()
    if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
        raise OSError(f"the download of {PIP} is damaged")
    (folder / PIP).write_bytes(wheel)
    return folder / PIP


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
