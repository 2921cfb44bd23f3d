"""What a study keeps is used again only if it is whole, current and this user's own."""

import io
import shutil
import subprocess

import numpy as np
import pytest

from helpers._base import keeping
from helpers._base.errors import InputWarning, warn
from helpers._base.keeping import keeping_in, kept_json, kept_rows
from helpers._base.progress import progress


def run(folder, value, conditions="now", key="a"):
    with keeping_in(folder, conditions):
        return kept_json(key, lambda: value)


def test_a_value_comes_back_with_its_warning_and_only_inside_a_study(tmp_path):
    for value in (1, 2):
        with pytest.warns(InputWarning, match="first"), keeping_in(tmp_path / "kept", "now"):
            assert kept_json("a", lambda value=value: warn("first" * (value == 1)) or value) == 1
    assert kept_json("a", lambda: 3) == 3


def test_other_conditions_delete_what_was_kept(tmp_path):
    run(tmp_path / "kept", "a withdrawn answer")
    assert run(tmp_path / "kept", 2, "later") == 2
    assert not any(b"withdrawn" in it.read_bytes() for it in tmp_path.rglob("*") if it.is_file())


def test_an_edited_entry_or_one_from_another_user_is_not_read(tmp_path, monkeypatch):
    run(tmp_path / "kept", 1)
    next(tmp_path.glob("kept/*/value")).write_text("5")
    assert run(tmp_path / "kept", 2) == 2 == run(tmp_path / "kept", 3)
    monkeypatch.setattr(keeping, "_secret", lambda: b"another account")
    assert run(tmp_path / "kept", 4) == 4


def test_what_was_used_longest_ago_makes_room(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BYTES", 20_000)
    with keeping_in(tmp_path / "kept", "now"):
        for key in "abc":
            kept_json(key, lambda: "0" * 8000)
        assert [kept_json(key, lambda: "1")[0] for key in "cba"] == ["0", "0", "1"]


def test_only_new_rows_are_computed(tmp_path):
    asked = []

    def squares(ids):
        asked.append(ids)
        return np.array(ids)[:, None] ** 2

    for ids in ([3, 1], [1, 4, 4], [4, 3, 5], [5, 1]):
        with keeping_in(tmp_path / "kept", "now"):
            assert kept_rows("squares", ids, squares)[:, 0].tolist() == [n * n for n in ids]
    assert asked == [[3, 1], [4], [5]]


def test_git_ignores_the_folder_and_a_users_own_folder_is_left_alone(tmp_path):
    run(tmp_path / "kept", 1)
    git = [shutil.which("git"), "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    assert not subprocess.check_output([*git, "status", "--porcelain"])
    (tmp_path / "mine").mkdir()
    assert run(tmp_path / "mine", 1) == 1 and not any((tmp_path / "mine").iterdir())


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_is_for_a_terminal_alone(monkeypatch, terminal):
    log = type("Log", (io.StringIO,), {"isatty": lambda self: terminal})()
    monkeypatch.setattr("sys.stderr", log)
    assert progress(range(3), "Reading", disable=False).disable is not terminal
