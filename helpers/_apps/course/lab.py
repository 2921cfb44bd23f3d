"""Starting JupyterLab on the first lesson."""

import os
from pathlib import Path
from urllib.parse import quote

from helpers._apps.course.lessons import IN_A_CHECKOUT, find_lessons, lessons_folder
from helpers._base.errors import InputError
from helpers._base.paths import NOTEBOOKS, ROOT

_SETTINGS = Path(__file__).parent / "lab_settings"


def start(arguments: list[str]) -> None:
    """Run JupyterLab until it is stopped. `arguments` are those of `jupyter lab`."""
    folder = lessons_folder()
    if folder == NOTEBOOKS and not IN_A_CHECKOUT:
        raise InputError(
            "There are no lessons in this folder. Run `community-axes init lessons`, "
            "then `cd lessons` and this command again."
        )
    root = ROOT if folder == NOTEBOOKS else folder  # lessons link to the manual beside them
    first = find_lessons(folder=folder)[0].path.relative_to(root).as_posix()
    options = [
        f"--ServerApp.root_dir={root}",
        "--ServerApp.allow_root=True",  # containers often have no other user
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
        f"--LabApp.app_settings_dir={_SETTINGS}",
        "--ServerApp.jpserver_extensions=helpers._apps.site.served_explorer=True",
        "--LabApp.extension_manager=readonly",  # the usual one calls the network
    ]
    # Otherwise a kernel that the user once registered as "python3" is taken for ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*options, *arguments])
