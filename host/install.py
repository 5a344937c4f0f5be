"""Install dmhost and try it on a match. With --test, run its tests; with --remove, take it off this computer.

It asks whether to add a shortcut that opens the desk, and --shortcut adds one unasked. It needs only Python,
of any recent version, and changes none of that Python's own packages.
"""

from __future__ import annotations

import ast
import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from configparser import RawConfigParser
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

PROJECT = Path(__file__).resolve().parent.parent
PYPI = "https://pypi.org/simple"
PIP = "pip-25.0.1-py3-none-any.whl"
PIP_SHA256 = "c46efd13b6aa8279f33f2864459c8ce587ea6a1a59ee20de055868d8f7688f7f"
UV_VERSION = (0, 13, 0)
"""One of this series is fetched, unless the PATH has one or a later one."""
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
"""Those for which every locked package comes ready built."""
WINDOWS_DESKTOP = 0x10
X64_PYTHON = "cpython-3.11-windows-x86_64-none"
"""Some packages are not built for Windows on Arm. Unlike later ones, this Python tells them that it runs on x64."""


def main(arguments: list[str]) -> int:
    if arguments[:1] != ["--test"] and arguments not in ([], ["--remove"], ["--shortcut"]):
        print(__doc__)
        return 2
    # Offices and antivirus programs sign secure connections with certificates that only the system knows.
    os.environ.setdefault("UV_SYSTEM_CERTS", "1")
    with tempfile.TemporaryDirectory(prefix="dmhost-install-") as folder:
        scratch = Path(folder)
        try:
            if arguments[:1] == ["--test"]:
                tests = [found_uv(scratch), "run", "pytest", "-n", "auto", *arguments[1:]]
                return subprocess.run(tests, cwd=PROJECT).returncode
            if arguments == ["--remove"]:
                remove(scratch)
            else:
                dmhost = install(scratch)
                if arguments or shortcut_path().exists() or wants_shortcut():
                    add_shortcut(dmhost)
        except (OSError, subprocess.CalledProcessError) as error:
            cause = error.stderr or error.stdout if isinstance(error, subprocess.CalledProcessError) else str(error)
            print(cause.strip(), file=sys.stderr)
            print("That did not work. It needs the internet, and no dmhost may be running.", file=sys.stderr)
            return 1
    return 0


def install(scratch: Path) -> Path:
    """Install it, and return the command's path."""
    print("Installing dmhost. This takes a minute.", flush=True)
    uv = found_uv(scratch)
    # `uv tool install` does not read uv.lock. It would also cut a path to the versions at its first space.
    locked = ["--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "--output-file", "locked.txt"]
    output_of([uv, "export", "--project", str(PROJECT), "--python", wanted_python(), *locked], folder=scratch)
    options = ["--force", "--reinstall-package", "dmhost", "--compile-bytecode", "--constraints", "locked.txt"]
    index_options, index_settings = for_uv(pip_settings(scratch))
    command = [uv, "tool", "install", "--quiet", "--python", wanted_python(), *options, *index_options, str(PROJECT)]
    output_of(command, {**index_settings, **os.environ}, scratch)
    if sys.platform == "win32":
        give_the_sandbox_its_runtime(Path(output_of([uv, "tool", "dir", "--color", "never"]).strip()) / "dmhost")

    dmhost = Path(os.path.normpath(output_of([uv, "tool", "dir", "--bin", "--color", "never"]).strip())) / "dmhost"
    demo = json.loads(output_of([str(dmhost), "demo", "--json"]))
    print(f"It has played an example match. The pictures are in {Path(demo['record']).parent / 'public'}")
    if dmhost.parent in map(Path, os.get_exec_path()):
        print("dmhost is installed. To host a match, type: dmhost desk")
        return dmhost
    subprocess.run([uv, "tool", "update-shell"], capture_output=True)
    print("dmhost is installed. To host a match, open a new terminal and type: dmhost desk")
    print(f"If that is not found, type: {dmhost} desk")
    return dmhost


def give_the_sandbox_its_runtime(environment: Path) -> None:
    """monty.exe runs game scripts, and starts with no PATH. A fresh Windows has its C library only beside Python."""
    settings = RawConfigParser()
    settings.read_string("[venv]\n" + (environment / "pyvenv.cfg").read_text(encoding="utf-8"))
    # The Store's Python keeps its libraries in sys.base_prefix, which is not what an environment calls its home.
    for folder in (Path(settings["venv"]["home"]), Path(sys.base_prefix)):
        if (library := folder / "vcruntime140.dll").is_file():
            shutil.copyfile(library, environment / "Scripts" / library.name)
            return


def wants_shortcut() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return input("Add a shortcut that opens the desk? [Y/n] ").strip().lower() in ("", "y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False


def shortcut_path() -> Path:
    if sys.platform == "win32":
        import ctypes

        # OneDrive often moves the desktop, so Windows is asked where it is.
        desktop = ctypes.create_unicode_buffer(260)
        ctypes.windll.shell32.SHGetFolderPathW(None, WINDOWS_DESKTOP, None, 0, desktop)
        return Path(desktop.value or Path.home() / "Desktop") / "dmhost.cmd"
    if sys.platform == "darwin":
        return Path.home() / "Desktop" / "dmhost.command"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "applications" / "dmhost.desktop"


def shortcut_text(dmhost: Path) -> str:
    """Each opens a terminal window, which keeps the desk running."""
    if sys.platform == "win32":
        # The first line makes the rest UTF-8, for a user's name with an accent.
        return '@chcp 65001 >nul\r\n@title dmhost\r\n@"{}" desk || pause\r\n'.format(str(dmhost).replace("%", "%%"))
    if sys.platform == "darwin":
        return f"#!/bin/sh\nexec {shlex.quote(str(dmhost))} desk\n"
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", str(dmhost)).replace("\\", "\\\\").replace("%", "%%")
    return f'[Desktop Entry]\nType=Application\nName=dmhost\nExec="{quoted}" desk\nTerminal=true\nCategories=Game;\n'


def add_shortcut(dmhost: Path) -> None:
    """dmhost is installed by now, so a shortcut that cannot be written is no failure."""
    path = shortcut_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(shortcut_text(dmhost).encode())
        path.chmod(0o755)
    except OSError as error:
        print(f"The shortcut could not be added: {error}", file=sys.stderr)
    else:
        place = "among your applications" if path.suffix == ".desktop" else "on your desktop"
        print(f"To open the desk, you can also start dmhost {place}.")


def remove(scratch: Path) -> None:
    output_of([shutil.which("uv") or found_uv(scratch), "tool", "uninstall", "dmhost"])
    shortcut_path().unlink(missing_ok=True)
    print("dmhost is removed. Your matches are still there.")


def output_of(command: list[str], settings: dict[str, str] | None = None, folder: Path | None = None) -> str:
    """What a program says is shown only if it fails."""
    return subprocess.run(
        command, env=settings, cwd=folder, check=True, capture_output=True, encoding="utf-8", errors="replace"
    ).stdout


def wanted_python() -> str:
    """This Python if it will do, or else one for uv to find or fetch."""
    if sys.platform == "win32" and platform.machine() == "ARM64":
        return X64_PYTHON
    if OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        return sys.executable
    return ">={}.{},<{}.{}".format(*OLDEST_PYTHON, NEWEST_PYTHON[0], NEWEST_PYTHON[1] + 1)


def found_uv(scratch: Path) -> str:
    """uv gives dmhost an environment of its own, and is needed only while this runs."""
    if (uv := shutil.which("uv")) and version_of(uv) >= UV_VERSION:
        return uv
    wanted = "uv~={}.{}.{}".format(*UV_VERSION)
    run_pip(scratch, "install", "--quiet", "--only-binary", "uv", "--target", str(scratch / "uv"), wanted)
    return str(next(path for path in scratch.glob("uv/*/uv*") if path.name in ("uv", "uv.exe") and path.is_file()))


def version_of(program: str) -> tuple[int, ...]:
    """Empty for one that does not run, such as a version manager's stand-in for another Python's."""
    said = subprocess.run([program, "--version"], capture_output=True).stdout
    return tuple(map(int, re.findall(rb"[0-9]+", said)[:3]))


def pip_settings(scratch: Path) -> dict[str, str]:
    """What `pip install` would obey, from its files and the environment."""
    listed = dict(line.split("=", 1) for line in run_pip(scratch, "config", "list").splitlines() if "=" in line)
    return {
        key.partition(".")[2]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for key, value in listed.items()
        if key.startswith(section)
    }


def for_uv(pip: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """The options and environment that send uv where pip would go, since it reads none of pip's settings."""
    # uv takes the default index last. pip's main one goes first, so that a forgotten extra one is never asked.
    *first, last = [pip.get("index-url") or PYPI, *pip.get("extra-index-url", "").split()]
    has_own_index = "index-url" in pip or bool(first)
    links = [link for link in pip.get("find-links", "").split() if "://" in link or Path(link).exists()]
    settings = {
        "UV_INDEX": " ".join(first),
        "UV_DEFAULT_INDEX": last if has_own_index else "",
        "UV_FIND_LINKS": ",".join(link if "://" in link else str(Path(link).absolute()) for link in links),
        "UV_INSECURE_HOST": " ".join(pip.get("trusted-host", "").split()),
        "SSL_CERT_FILE": pip.get("cert", ""),
        "SSL_CLIENT_CERT": pip.get("client-cert", ""),
        "ALL_PROXY": pip.get("proxy", ""),
    }
    is_offline = pip.get("no-index", "").lower() in ("1", "true", "yes", "on")
    return ["--no-index"] if is_offline else [], {name: value for name, value in settings.items() if value}


def run_pip(scratch: Path, *arguments: str) -> str:
    pip = ["-m", "pip"] if find_spec("pip") else [str(fetched_pip(scratch) / "pip")]
    # A pip that is set to install for the user refuses --target, and one that is set to be quiet lists no settings.
    own = {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_QUIET": "0", "PYTHONIOENCODING": "utf-8"}
    return output_of([sys.executable, *pip, *arguments], {**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1", **own})


def fetched_pip(scratch: Path) -> Path:
    """Debian's and Ubuntu's Python come without it."""
    if (scratch / PIP).exists():
        return scratch / PIP
    with urlopen(f"{index_without_pip()}/pip/", timeout=60) as page:
        link = re.search(rf'href="([^"#]*{re.escape(PIP)})', page.read().decode())
    if link is None:
        raise OSError(f"{page.url} does not have {PIP}.")
    with urlopen(urljoin(page.url, link[1]), timeout=60) as file:
        wheel = file.read()
    if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
        raise OSError(f"The download of {PIP} is damaged.")
    (scratch / PIP).write_bytes(wheel)
    return scratch / PIP


def index_without_pip() -> str:
    """From pip's usual files on Linux, since there is no pip to ask yet."""
    own_files = [Path.home() / ".pip/pip.conf", Path.home() / ".config/pip/pip.conf"]
    files = RawConfigParser(strict=False)
    files.read(["/etc/xdg/pip/pip.conf", "/etc/pip.conf", *own_files, os.environ.get("PIP_CONFIG_FILE", "")], "utf-8")
    in_files = files.get("install", "index-url", fallback=files.get("global", "index-url", fallback=PYPI))
    return os.environ.get("PIP_INDEX_URL", in_files).rstrip("/")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
