"""Where the bot's token is kept."""

import os
from pathlib import Path

import pytest
from keyring.errors import KeyringLocked

from host import folders
from host.chat import token


class Keyring:
    is_locked, kept = False, None

    def get(self, service, account):
        if self.is_locked:
            raise KeyringLocked
        return self.kept

    def set(self, service, account, secret):
        self.get(service, account)
        self.kept = secret


@pytest.fixture
def keyring(monkeypatch):
    ring = Keyring()
    monkeypatch.setattr("keyring.get_password", ring.get), monkeypatch.setattr("keyring.set_password", ring.set)
    return ring


@pytest.fixture(autouse=True)
def copied(tmp_path, monkeypatch):
    """The folder that hosts are told to copy. As on Windows and macOS, settings are kept in it too."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for name in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(folders, name, lambda *given, **more: tmp_path / folders.IN_HOME)
    (tmp_path / folders.IN_HOME).mkdir()
    return tmp_path / folders.IN_HOME


def holders(folder, secret):
    return [path for path in folder.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def test_without_a_keyring_it_is_in_a_private_file_outside_the_folder_that_hosts_copy(keyring, copied, tmp_path):
    keyring.is_locked = True
    token.keep("new-t0ken")
    [file] = holders(tmp_path, "new-t0ken")
    assert token.find() == "new-t0ken" and copied not in file.parents
    # Windows has no such bits: there, the user's own folder keeps others out.
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_the_token_that_was_saved_last_wins(keyring, tmp_path):
    for secret, is_locked in (("first", False), ("second", True), ("third", False)):
        keyring.is_locked = is_locked
        token.keep(secret)
        keyring.is_locked = False
        assert token.find() == secret
    assert holders(tmp_path, "second") == []


def test_any_command_moves_an_earlier_releases_file_out_of_that_folder(keyring, copied, dmhost, monkeypatch):
    (copied / "discord-token").write_text("old-t0ken")
    monkeypatch.delenv("DMHOST_ARCHIVE")
    assert "reset the token" in dmhost("config").err
    assert holders(copied, "old-t0ken") == [] and token.find() == "old-t0ken"


def test_a_file_from_a_restored_backup_does_not_replace_a_newer_token(keyring, copied):
    keyring.is_locked = True
    token.keep("new-t0ken")
    (copied / "discord-token").write_text("old-t0ken")
    os.utime(copied / "discord-token", (10**9, 10**9))
    assert token.find() == "new-t0ken" and holders(copied, "old-t0ken") == []


def test_a_file_that_cannot_be_moved_is_not_lost(keyring, copied, tmp_path, capsys):
    (copied / "discord-token").write_text("old-t0ken")
    (tmp_path / ".dmhost").write_text("in the way")
    folders.data_folder()
    assert holders(copied, "old-t0ken") and "could not be moved" in capsys.readouterr().err
