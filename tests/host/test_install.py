"""What the installer asks of pip and uv. Here neither is run, since they would need the internet."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from host import install

PIP_LISTING = """\
:env:.trusted-host='mirror.example'
global.extra-index-url='\\nhttps://one.example/simple\\nhttps://two.example/simple'
global.find-links='no-such-folder https://wheels.example/'
global.index-url='https://overruled.example/simple'
install.index-url='https://mirror.example/simple?a=b'
download.cert='not-for-installing.pem'
"""


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """Install with such a uv on the PATH, and give each command with its environment, by its first two words."""

    def run(uv_version, pip_listing="", arguments=()):
        commands = {}

        def output_of(command, settings=None, folder=None):
            words = command[3:] if command[1] == "-m" else command[1:]
            commands[" ".join(words[:2])] = command, settings
            if "--target" in words:
                (fetched := Path(words[words.index("--target") + 1], "bin")).mkdir(parents=True)
                (fetched / "uv").touch()
            said = {"config": pip_listing, "demo": json.dumps({"record": "demo/record.yaml"}), "tool": str(tmp_path)}
            return said.get(words[0], "chatter\n" * 200)

        monkeypatch.setattr("os.environ", {"PATH": str(tmp_path)})
        monkeypatch.setattr(install, "shortcut_path", lambda: tmp_path / "shortcut")
        monkeypatch.setattr("shutil.which", lambda name: "own-uv")
        monkeypatch.setattr(install, "find_spec", lambda name: True)
        monkeypatch.setattr(install, "version_of", lambda program: uv_version)
        monkeypatch.setattr(install, "output_of", output_of)
        monkeypatch.setattr(install, "give_the_sandbox_its_runtime", lambda environment: None)
        assert install.main(list(arguments)) == 0
        return commands

    return run


def after(option, command):
    return command[command.index(option) + 1]


def test_it_installs_the_locked_versions_and_says_little(installed, capsys):
    commands = installed(install.UV_VERSION)
    (export, _), (tool, settings) = commands["export --project"], commands["tool install"]
    assert "--frozen" in export and after("--output-file", export) == after("--constraints", tool)
    assert tool[0] == "own-uv" and "UV_DEFAULT_INDEX" not in settings
    assert len(capsys.readouterr().out.splitlines()) == 3


def test_a_shortcut_is_offered_at_a_terminal_and_removed_with_dmhost(installed, monkeypatch, tmp_path):
    shortcut = tmp_path / "shortcut"
    installed(install.UV_VERSION)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    for answer, is_added in (("n", False), ("", True)):
        assert not shortcut.exists()
        monkeypatch.setattr("builtins.input", lambda question, answer=answer: answer)
        installed(install.UV_VERSION)
        assert shortcut.exists() == is_added
    assert str(tmp_path / "dmhost") in shortcut.read_text(encoding="utf-8")
    installed(install.UV_VERSION, arguments=["--remove"])
    assert not shortcut.exists()


@pytest.mark.parametrize(
    ("system", "command"),
    [
        ("win32", '@"Zoë 100%% $x" desk'),
        ("darwin", "exec 'Zoë 100% $x' desk"),
        ("linux", r'Exec="Zoë 100%% \\$x" desk'),
    ],
)
def test_a_shortcut_quotes_the_commands_path_for_its_system(monkeypatch, system, command):
    dmhost = Path("Zoë 100% $x")
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        text = install.shortcut_text(dmhost)
    assert command in text


@pytest.mark.parametrize("version", [(0, 4, 30), ()])
def test_an_older_or_broken_uv_on_the_path_is_passed_over(installed, version):
    assert all(command[0] != "own-uv" for command, _ in installed(version).values())


def test_on_windows_the_sandbox_gets_the_c_library_that_lies_beside_python(tmp_path):
    for folder in ("Pythön 3", "dmhost/Scripts"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "Pythön 3/vcruntime140.dll").write_text("a library")
    (tmp_path / "dmhost/pyvenv.cfg").write_text(f"home = {tmp_path / 'Pythön 3'}\nuv = 0.13.0\n", encoding="utf-8")
    install.give_the_sandbox_its_runtime(tmp_path / "dmhost")
    assert (tmp_path / "dmhost/Scripts/vcruntime140.dll").read_text() == "a library"


def test_a_programs_version_is_read_as_numbers():
    assert install.version_of(sys.executable) == sys.version_info[:3]


def test_uv_is_sent_where_pip_would_go(installed):
    _, settings = installed(install.UV_VERSION, PIP_LISTING)["tool install"]
    assert {name: value for name, value in settings.items() if name not in ("PATH", "UV_SYSTEM_CERTS")} == {
        "UV_INDEX": "https://mirror.example/simple?a=b https://one.example/simple",
        "UV_DEFAULT_INDEX": "https://two.example/simple",
        "UV_FIND_LINKS": "https://wheels.example/",
        "UV_INSECURE_HOST": "mirror.example",
    }


@pytest.mark.parametrize(
    ("system", "machine", "version", "wanted"),
    [
        ("win32", "ARM64", (3, 13), "cpython-3.11-windows-x86_64-none"),
        ("win32", "AMD64", (3, 13), sys.executable),
        ("darwin", "arm64", (3, 9), ">=3.11,<3.16"),
        ("linux", "x86_64", (3, 16), ">=3.11,<3.16"),
    ],
    ids=["Windows on Arm", "Windows", "too old", "too new"],
)
def test_it_takes_a_python_for_which_every_package_is_built(monkeypatch, system, machine, version, wanted):
    with monkeypatch.context() as patch:
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr("sys.platform", system)
        patch.setattr("sys.version_info", version)
        found = install.wanted_python()
    assert found == wanted
