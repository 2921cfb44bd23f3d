"""The one progress bar. `TQDM_DISABLE=1` turns it off."""

import sys
import threading
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


class _CellOutput:
    """One line of a notebook that is replaced. A bar on stderr would leave a red band behind."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._shown: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        line = text.replace("\x1b[A", "").strip()  # a bar within a bar moves the cursor up
        if self._shown and text.startswith("\r"):
            self._shown.update({"text/plain": line} if line else {}, raw=True)
        elif line:
            self._shown = display({"text/plain": line}, raw=True, display_id=True)

    def flush(self) -> None:
        """Each write is sent at once."""


def progress(items: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    """A bar that appears only when the work takes long enough to need one."""
    if threading.current_thread() is not threading.main_thread():
        options["disable"] = True  # bars of parallel work would overwrite each other
    shell = sys.modules["IPython"].get_ipython() if "ipykernel" in sys.modules else None
    file: Any = _CellOutput() if shell else None
    if not (shell or (sys.stderr and sys.stderr.isatty())):
        options["disable"] = True  # a log that is redirected would get each step of the bar
    return tqdm(items, desc=description, delay=1.5, leave=False, file=file, **options)
