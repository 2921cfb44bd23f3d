import os
import signal
import subprocess
import sys
import time

import joblib
import pytest

from helpers._apps.course.lessons import find_lessons


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["build", "99"], "There is no lesson '99'"),
        (["fetch", "toennies-1888"], "Did you mean 'toennies-1887'?"),
        (["report", "absent.toml"], "absent.toml"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(command, arguments, advice):
    result = command(*arguments)
    assert result.returncode == 1
    assert advice in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["fetch", "wikipedia-small"], ["init", "x"]])
def test_quick_commands_load_no_heavy_library(tmp_path, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "helpers", *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"whatlies", "pandas", "altair", "nbformat"}


def test_init_restores_what_is_missing_and_keeps_a_students_work(tmp_path, command):
    assert command("init", "my course").returncode == 0
    edited, deleted, *_ = (lesson.path for lesson in find_lessons(folder=tmp_path / "my course"))
    edited.write_text("my work")
    deleted.unlink()
    result = command("init", "my course")
    assert edited.read_text() == "my work" and deleted.is_file()
    assert "Copied 1 " in result.stdout and edited.name in result.stdout
    assert (tmp_path / "my course/studies/community-society.toml").is_file()


def test_init_onto_a_file_gets_a_message(tmp_path, command):
    (tmp_path / "taken").write_text("mine")
    result = command("init", "taken")
    assert result.returncode == 1 and "taken" in result.stderr and "Traceback" not in result.stderr


def test_fetch_fills_a_folder_that_serves_as_a_mirror(shared, tmp_path, command):
    assert command("fetch", "kozlowski-survey", "--to", "stick").returncode == 0
    elsewhere = {"COMMUNITY_AXES_CACHE": str(tmp_path / "cache"), "COMMUNITY_AXES_MIRROR": "stick"}
    assert "ready" in command("fetch", "kozlowski-survey", **elsewhere).stdout


def test_further_arguments_go_to_pytest(command):
    result = command("test", "helpers/_base/errors.py", "-q", "-k", "listed")
    assert result.returncode == 0 and "1 passed" in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a POSIX signal")
@pytest.mark.parametrize("lessons", [1, 2])
def test_ctrl_c_stops_a_build_quietly_and_leaves_nothing(tmp_path, write_lesson, lessons):
    for number in range(1, lessons + 1):
        write_lesson(
            f"0{number}_a", "# A", f"import time; open('{number}.began', 'w'); time.sleep(60)"
        )
    build = subprocess.Popen(
        [sys.executable, "-m", "helpers", "build"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    )
    at_once = min(lessons, joblib.cpu_count())
    while len(list(tmp_path.glob("*.began"))) < at_once and build.poll() is None:
        time.sleep(0.1)
    os.killpg(build.pid, signal.SIGINT)
    assert "Traceback" not in build.communicate()[1] and build.returncode == 130
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_a_name_that_the_console_cannot_show_stops_nothing(tmp_path, command):
    assert command("init", "Łukasz", PYTHONIOENCODING="cp1252").returncode == 0
    assert find_lessons(folder=tmp_path / "Łukasz")


def test_fetch_knows_an_encoder_by_its_name(tmp_path, command):
    nowhere = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "COMMUNITY_AXES_MIRROR": ""}
    result = command("fetch", "gbert-base", COMMUNITY_AXES_OFFLINE="1", **nowhere)
    assert "downloads are off" in result.stderr or "--encoders" in result.stderr
