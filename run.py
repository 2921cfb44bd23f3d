"""Run Community Axes from a checkout: `python run.py lab`, or `python run.py --help`.

Needs nothing but Python 3.9 or later. Builds `.conda/` from `environment.yml` when that is
missing, unfinished or out of date, then hands its arguments to the `community-axes` command.
`--encoders`, given once and before them, adds the optional transformers.
"""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PREFIX = ROOT / ".conda"
STAMP = PREFIX / "built-from.sha256"
WINDOWS = os.name == "nt"
PYTHON = PREFIX / ("python.exe" if WINDOWS else "bin/python")
INSTALLER_PACKAGES = ["py-rattler>=0.15,<0.31", "pyyaml>=6,<7"]
INSTALL_STEP = "--install-step"
ENCODERS = "--encoders"
# The systems and processors for which conda-forge builds spaCy, gensim and vl-convert.
BUILT_FOR = {
    "Linux": ["x86_64", "aarch64"],
    "Darwin": ["x86_64", "arm64"],
    "Windows": ["amd64"],
}
RECIPES = {"": ["environment.yml"], ENCODERS: ["environment.yml", "environment-encoders.yml"]}


def stamp_for(extra: str) -> str:
    """Include the folder's path, because a conda environment breaks when it is moved."""
    recipe = b"".join((ROOT / name).read_bytes() for name in [*RECIPES[extra], "pyproject.toml"])
    return hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest() + extra


def unsupported_platform() -> str:
    """What this computer is, if the packages have no build for it."""
    system, machine = platform.system(), platform.machine().lower()
    if system == "Windows":  # on Arm, a Python for x64 is emulated, and works
        machine = sysconfig.get_platform().removeprefix("win-")
    if sys.maxsize < 2**32:
        return f"{system} with a 32-bit Python"
    if system == "Linux" and platform.libc_ver()[0] != "glibc":
        return "Linux without glibc"
    return "" if machine in BUILT_FOR.get(system, []) else f"{system} on {machine}"


def activated() -> dict[str, str]:
    """The environment variables that `conda activate` would set, and the default mirror."""
    folders = ["", "Library/bin", "Scripts"] if WINDOWS else ["bin"]
    path = [str(PREFIX / folder) for folder in folders] + [os.environ.get("PATH", "")]
    variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONHOME", "PYTHONPATH")}
    variables.update(PATH=os.pathsep.join(path), CONDA_PREFIX=str(PREFIX), PYTHONNOUSERSITE="1")
    mirror = ROOT.parent / "shared" / "mirror"
    if mirror.is_dir():
        variables.setdefault("COMMUNITY_AXES_MIRROR", str(mirror))
    return variables


def pip_install(python: Path, packages: list[str], env: dict[str, str] | None = None) -> None:
    command = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*command, "--no-input", *packages], check=True, cwd=ROOT, env=env)


def install_packages(extra: str) -> None:
    """Runs inside the temporary venv, which has the installer's libraries."""
    import asyncio

    import rattler
    import yaml

    recipe, *added = (yaml.safe_load((ROOT / name).read_bytes()) for name in RECIPES[extra])
    channels = [name for name in recipe["channels"] if name != "nodefaults"]
    *conda_packages, pip_section = recipe["dependencies"]
    conda_packages += [package for more in added for package in more["dependencies"]]
    if not WINDOWS:  # MKL in place of OpenBLAS may move the lessons' last digits
        conda_packages = [spec.replace(" cpu_*", " cpu_generic*") for spec in conda_packages]

    async def solve_and_install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(channels, conda_packages, virtual_packages=machine)
        # Only now, so that a machine with no network keeps the environment that it has.
        STAMP.unlink(missing_ok=True)
        if PREFIX.exists():
            shutil.rmtree(PREFIX)
        await rattler.install(records, PREFIX, show_progress=sys.stderr.isatty())

    asyncio.run(solve_and_install())
    pip_install(PYTHON, [part for line in pip_section["pip"] for part in line.split()], activated())


def build_environment(extra: str) -> None:
    if computer := unsupported_platform():
        sys.exit(
            f"The packages that the lessons need have no build for {computer}. Nothing was "
            "downloaded. Use 64-bit Python on macOS, on Linux with glibc, or for x64 on Windows; "
            "or open the explorer on a published site, which needs no set-up."
        )
    print("Setting up .conda/ (once: about 1.3 GB to download).", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=not WINDOWS)
        installer = Path(folder) / ("Scripts/python.exe" if WINDOWS else "bin/python")
        pip_install(installer, INSTALLER_PACKAGES)
        subprocess.run([str(installer), str(ROOT / "run.py"), INSTALL_STEP, extra], check=True)
    # The first import compiles thousands of files. Better now than in the first cell.
    subprocess.run(
        [str(PYTHON), "-P", "-c", "import ipykernel.kernelapp, whatlies"], env=activated()
    )
    # Written last, so that an interrupted build starts again.
    STAMP.write_text(stamp_for(extra))


def main(arguments: list[str]) -> int:
    if arguments[:1] == [INSTALL_STEP]:
        install_packages(arguments[1])
        return 0
    stamp = STAMP.read_text() if STAMP.exists() else ""
    extra = ENCODERS if arguments[:1] == [ENCODERS] or stamp.endswith(ENCODERS) else ""
    if arguments[:1] == [ENCODERS]:
        arguments = arguments[1:] or ["--help"]
    if stamp != stamp_for(extra):
        try:
            build_environment(extra)
        except subprocess.CalledProcessError:
            sys.exit(
                "Setting up .conda/ failed; the cause is above. This step needs the network and "
                "8 GB of disk. Run the same command to try again."
            )
        except KeyboardInterrupt:
            sys.exit("Stopped. Run the same command to set up again.")
    command = subprocess.Popen([str(PYTHON), "-P", "-m", "helpers", *arguments], env=activated())
    # Ctrl-C reaches the command too, and JupyterLab asks before it quits.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: command.terminate())
    return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
