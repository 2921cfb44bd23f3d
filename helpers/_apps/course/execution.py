"""Running a notebook in a kernel of its own."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from helpers._base.errors import InputError, MissingDownloadError


def execute(notebook: NotebookNode, folder: Path, name: str) -> NotebookNode:
    """Fill in a notebook's outputs, working in `folder`.

    If a cell fails, the error gives `name` and the cell's code.
    """
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        on_notebook_start=_leave_ctrl_c_to_python,
    )
    # With no folders to search, "python3" is this Python and not one that the user registered.
    client.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    environment = {**os.environ, "TQDM_DISABLE": "1"}
    try:
        return client.execute(cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        if error.ename == MissingDownloadError.__name__:
            raise MissingDownloadError(error.evalue) from None
        raise InputError(_failure(notebook, name)) from None
    except DeadKernelError:
        raise InputError(f"Python died while it ran {name}. Is the memory full?") from None
    except KeyboardInterrupt:
        _end_unfinished_tasks()
        raise


def _end_unfinished_tasks() -> None:
    """They would wake at exit, and race nbclient's own clean-up to stop the kernel."""
    loop = asyncio.get_event_loop()
    tasks = asyncio.all_tasks(loop)
    for task in tasks:
        task.cancel()
    loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))


def _leave_ctrl_c_to_python(**_: object) -> None:
    """nbclient would stop the kernel and then fail on its absence, with a long traceback."""
    with suppress(NotImplementedError):  # on Windows it sets no handler
        asyncio.get_running_loop().remove_signal_handler(signal.SIGINT)


def _failure(notebook: NotebookNode, name: str) -> str:
    cell, error = next(
        (cell, output)
        for cell in notebook.cells
        if "raises-exception" not in cell.metadata.get("tags", [])
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    )
    # For an InputError the traceback is one line of advice.
    traceback = strip_ansi("\n".join(error.traceback))
    return f"{name} stopped at this cell:\n\n{cell.source}\n\n{traceback}"
