"""The time and peak private memory of each lesson, each command and the imports.

    python tests/benchmarks/commands.py

Run `python run.py fetch` first. Memory is summed over a command's processes. A lesson's row is
`build` for that lesson alone, so it includes starting a kernel and writing the site.
"""

import contextlib
import subprocess
import sys
import tempfile
import time

import psutil
from measuring import print_table, private_bytes


def measure(name, arguments, folder):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(map(private_bytes, [process, *process.children(recursive=True)])))
        time.sleep(0.02)
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return [name, f"{time.perf_counter() - start:.1f} s", f"{peak / 1e6:,.0f} MB"]


def main():
    programs = ["import helpers", "import helpers; helpers.load_vectors", "import whatlies"]
    commands = ["--help", "fetch", "init course", "report small-models", "report community-society"]
    commands += [f"build {number:02} --to site" for number in range(1, 17)] + ["build --to site"]
    with tempfile.TemporaryDirectory() as folder:
        runs = [(f"`{code}`", ["-c", code]) for code in programs]
        runs += [(f"`{line}`", ["-m", "helpers", *line.split()]) for line in commands]
        print_table(["What", "Time", "Memory"], (measure(*run, folder) for run in runs))


if __name__ == "__main__":
    main()
