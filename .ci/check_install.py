"""Install the package as its users do, outside the checkout, and try what they try first.

Run it with the checkout's Python, after `python run.py fetch`. The git install takes the last
commit, not the working tree. Neither install has the optional transformers.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASES = ["3ce8438", "bb106aa"]
LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
NO_LARGE_MODEL = "import helpers; assert not helpers.catalog.available('glove-common-crawl')"
OLD_BLAS_KERNEL = "Nehalem" if platform.machine() == "x86_64" else "CORTEXA53"
DECIDE_THE_OUTPUTS = {"altair", "gensim", "numpy", "pandas", "scikit-learn", "scipy"}


def run(*command: object, folder: Path, **variables: object) -> str:
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        [str(part) for part in command],
        cwd=folder,
        env=inherited | {"PYTHONUTF8": "1"} | {name: str(v) for name, v in variables.items()},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    print("$", *command, f"\n{result.stdout}", end="", flush=True)
    result.check_returncode()
    return result.stdout


def new_venv(home: Path) -> Path:
    """Returns its folder of commands."""
    venv.create(home / "venv", with_pip=True, symlinks=os.name != "nt")
    return home / "venv" / ("Scripts" if os.name == "nt" else "bin")


def pip(commands: Path, *arguments: object) -> None:
    install = ["-m", "pip", "install", "--quiet", "--no-compile"]
    run(commands / "python", *install, *arguments, folder=commands)


def check_init(commands: Path, course: Path) -> None:
    run(commands / "community-axes", "init", course, folder=course.parent)
    assert sorted(path.name for path in course.glob("*.ipynb")) == LESSONS
    assert (course / "docs/glossary.md").is_file()
    lesson = course / LESSONS[0]
    edited = lesson.read_bytes() + b"\n\n"
    lesson.write_bytes(edited)
    run(commands / "community-axes", "init", course, folder=course.parent)
    assert lesson.read_bytes() == edited, "init overwrote a student's work"


def check_shipped_models(commands: Path, course: Path) -> None:
    bare = {"COMMUNITY_AXES_CACHE": course.parent / "empty-cache", "COMMUNITY_AXES_MIRROR": ""}
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)[0]
    (course / "example.py").write_text(f"{NO_LARGE_MODEL}\n{example}", encoding="utf-8")
    run(commands / "python", "example.py", folder=course, **bare)
    run(commands / "community-axes", "report", "studies/small-models.toml", folder=course, **bare)
    assert (course / "reports/small-models/appendix.html").is_file()


def check_wheel(home: Path) -> None:
    """Every lesson gives its saved outputs, even on an old CPU's BLAS kernel."""
    commands, course = new_venv(home), home / "my course"
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, folder=home)
    pins = [f"{d.name}=={d.version}" for d in distributions() if d.name in DECIDE_THE_OUTPUTS]
    pip(commands, *home.glob("*.whl"), *pins, "nbval")
    check_init(commands, course)
    check_shipped_models(commands, course)
    shutil.copy(ROOT / "conftest.py", course)
    testing = [commands / "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", *LESSONS]
    run(*testing, folder=course, OPENBLAS_CORETYPE=OLD_BLAS_KERNEL)


LOWEST_TESTS = [
    "tests/training/test_saved_models.py",
    "tests/corpora/test_every_format.py",
    "tests/corpora/test_xml.py",
    "tests/groups/test_covariates.py",
    "tests/test_charts.py",
    "tests/report/test_study.py",
]


def check_lowest_versions(home: Path) -> None:
    """From a git address, with the lowest versions that pyproject.toml allows."""
    commands, course = new_venv(home), home / "my course"
    pip(commands, "uv")
    lowest = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    source = f"git+{ROOT.as_uri()}"
    testing = [
        "pytest>=9",
        "pytest-xdist>=3.6",
        "nbval>=0.11",
        "hypothesis>=6.100",
        "python-docx>=1.1",
    ]
    install = [commands / "uv", "pip", "install", "--quiet", *lowest, source, *testing]
    run(*install, folder=home, VIRTUAL_ENV=commands.parent)
    check_init(commands, course)
    check_shipped_models(commands, course)
    assert ": done" in run(commands / "community-axes", "build", "02", folder=course)
    run(commands / "python", "-m", "pytest", "-q", *LOWEST_TESTS, folder=ROOT)


def check_released_programs(home: Path) -> None:
    """The released lessons and studies run unchanged on this package."""
    command = [sys.executable, "-m", "helpers"]
    for commit in RELEASES:
        old = home / commit
        run("git", "clone", "--quiet", "--no-checkout", ROOT, old, folder=ROOT)
        run("git", "checkout", "--quiet", commit, "--", "notebooks", "data/studies", folder=old)
        done = run(*command, "build", folder=old / "notebooks").count(": done")
        assert done == len(list(old.glob("notebooks/*.ipynb")))
        for study in old.glob("data/studies/*.toml"):
            run(*command, "report", study, folder=old)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        os.environ.update(COMMUNITY_AXES_OFFLINE="1", OMP_NUM_THREADS="1")
        run(sys.executable, "-m", "helpers", "fetch", "--to", scratch / "mirror", folder=ROOT)
        os.environ["COMMUNITY_AXES_MIRROR"] = str(scratch / "mirror")
        os.environ["COMMUNITY_AXES_CACHE"] = str(scratch / "cache")
        checks = [check_wheel, check_lowest_versions, check_released_programs]
        chosen = [check for check in checks if check.__name__ in sys.argv[1:]] or checks
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda check: check(scratch / check.__name__), chosen))


if __name__ == "__main__":
    main()
