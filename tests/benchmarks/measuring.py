"""Timing one task in a process of its own, and watching that process's private memory."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

RELEASED = "bb106aa"


def timed(work):
    """Seconds, and the result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def private_bytes(process):
    """Mapped files do not count: kernels share them, and the system can drop them at any time."""
    memory = process.memory_info()
    return (
        memory.private if hasattr(memory, "private") else memory.rss - getattr(memory, "shared", 0)
    )


def report(**figures):
    """In the measured process: hand the figures to `run_task`."""
    print(json.dumps(figures))


def run_task(script, *arguments, python=sys.executable):
    """What the script reports, with its `peak` of private memory, sampled every 5 ms."""
    peak = 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([python, script, *map(str, arguments)], stdout=output)
        while process.poll() is None:
            try:
                peak = max(peak, private_bytes(process))
            except psutil.NoSuchProcess:
                break
            time.sleep(0.005)
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, process.args)
        output.seek(0)
        return json.loads(output.readlines()[-1]) | {"peak": peak}


def released_checkout(folder):
    """The last release in `folder`, as a baseline. Put the result on PYTHONPATH to run it."""
    root = Path(__file__).resolve().parents[2]
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", root, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "--quiet", RELEASED], check=True)
    return Path(folder)


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|", flush=True)
