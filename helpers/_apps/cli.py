"""The `community-axes` command. Each subcommand imports what it needs, so that all start fast."""

import io
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from helpers._apps.display.notebook import show_warnings_as_notes
from helpers._base.errors import InputError, listed

app = typer.Typer(
    help="Lessons on what 'community' means, asked of word embeddings.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_PASSES_ON = {"allow_extra_args": True, "ignore_unknown_options": True}


def _some(what: str, shown_as: str = "[NAME]...") -> Any:
    return typer.Argument(help=what, metavar=shown_as, show_default=False)


def _folder(what: str) -> Any:
    return typer.Option("--to", help=what, metavar="DIR", show_default=False)


@app.command(context_settings=_PASSES_ON)
def lab(context: typer.Context) -> None:
    """Open JupyterLab on lesson 01. Further options go to `jupyter lab`."""
    from helpers._apps.course.lab import start

    start(context.args)


@app.command()
def build(
    numbers: Annotated[
        list[str] | None, _some("Lessons to run; all by default.", "[NN]...")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Use the large downloads.")] = False,
    to: Annotated[Path | None, _folder("Write here, not to site/.")] = None,
) -> None:
    """Run the lessons and write them to site/ as web pages."""
    from helpers._apps.site import build_site

    print(f"Open {build_site(numbers or [], full=full, to=to)}")


@app.command(context_settings=_PASSES_ON)
def test(context: typer.Context) -> None:
    """Run the tests, and check the lessons' outputs. Further arguments go to pytest."""
    from helpers._apps.course.lessons import IN_A_CHECKOUT
    from helpers._base.paths import ROOT

    if not IN_A_CHECKOUT:
        raise InputError("The tests are in the repository. Clone it and run `python run.py test`.")
    command, variables = [sys.executable, "-m", "pytest", *context.args], dict(os.environ)
    if not context.args:  # a worker for each core, each with one thread and up to 3 GB
        command += ["--numprocesses=auto", "--maxprocesses=4"]
        variables["OMP_NUM_THREADS"] = "1"
    raise typer.Exit(subprocess.call(command, cwd=ROOT, env=variables))


@app.command()
def fetch(
    names: Annotated[
        list[str] | None,
        _some(
            'By default, all that the lessons need. For transformers: "encoders", or one by name.'
        ),
    ] = None,
    to: Annotated[Path | None, _folder("Also fill this folder, to serve as a mirror.")] = None,
) -> None:
    """Download models and texts, for use with no network."""
    from helpers.catalog.downloads import fetch_all
    from helpers.encoders import sources

    transformers = [name for name in names or [] if sources.is_named(name)]
    others = [name for name in names or [] if name not in transformers]
    if transformers:
        sources.fetch(transformers, to)
    if others or not transformers:
        print(f"The files are in {fetch_all(others, to).resolve()}")
    if to is not None:
        print("On another computer, set COMMUNITY_AXES_MIRROR to a copy of that folder.")


def _option(what: str, shown_as: str = "COLUMN") -> Any:
    return typer.Option(help=what, metavar=shown_as, show_default=False)


@app.command(context_settings={"allow_extra_args": True})
def study(
    context: typer.Context,
    texts: Annotated[str, _some("A table, a folder, or a corpus of the catalog.", "TEXTS")],
    words: Annotated[
        list[str] | None, _option("Terms with commas between them, or a file of them.", "A,B")
    ] = None,
    axis: Annotated[
        list[str] | None, _option("A library axis, pairs (good/bad,kind/cruel) or a file.", "NAME")
    ] = None,
    text: Annotated[str | None, _option("The column of texts.")] = None,
    by: Annotated[str | None, _option("The column of groups, or none.")] = None,
    time: Annotated[str | None, _option("The column of years or dates, or none.")] = None,
    unit: Annotated[str | None, _option("The writers: what is taken as independent.")] = None,
    hold: Annotated[list[str] | None, _option("A further column to hold fixed.")] = None,
    without: Annotated[
        list[str] | None, _option("Texts to leave out; none keeps interviewers.", "COLUMN=VALUE")
    ] = None,
    language: Annotated[str | None, _option("Such as en or de.", "CODE")] = None,
    encoding: Annotated[str | None, _option("If not UTF-8, such as cp1252.", "NAME")] = None,
    metadata: Annotated[str | None, _option("A table with a row for each file.", "FILE")] = None,
    vectors: Annotated[str | None, _option("Another pretrained model.", "NAME")] = None,
    to: Annotated[Path | None, _option("Write here, not beside the texts.", "STUDY.toml")] = None,
) -> None:
    """Look at your texts, and write a study file that asks what they can answer."""
    if context.args:
        raise InputError(
            f"{context.args[0]!r} belongs to no option. Put commas between words, and quotes "
            'around anything with a space or a *: --words "freedom,middle class,immigra*"'
        )
    from helpers._apps.course.lessons import IN_A_CHECKOUT
    from helpers._apps.first_study import Options, write_study

    given = {name: value for name, value in context.params.items() if name not in ("texts", "to")}
    path = write_study(texts, Options(**{name: it for name, it in given.items() if it}), to)
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    command = "python run.py" if IN_A_CHECKOUT else "community-axes"
    print(f'\nWrote {shown.name}. For its appendix, run: {command} report "{shown}"')


@app.command()
def report(
    study: Annotated[Path, _some("A study file, or the name of an example.", "STUDY.toml")],
    check: Annotated[
        bool, typer.Option("--check", help="Run it again and name each number that differs.")
    ] = False,
    to: Annotated[Path | None, _folder("The report's folder; reports/STUDY by default.")] = None,
) -> None:
    """Write a study's appendix, with its tables, figures and methods."""
    from helpers._apps.report import check_report, write_report

    if not check:
        print(f"Open {write_report(study, to)}")
    elif not check_report(study, to):
        raise typer.Exit(1)


@app.command()
def init(folder: Annotated[Path, _some("Where to put them.", "DIR")]) -> None:
    """Copy the lessons and example studies to a folder. Overwrites nothing."""
    from helpers._apps.course.lessons import copy_lessons

    written, kept = copy_lessons(folder.expanduser())
    if kept:
        print(f"Kept your {listed([path.name for path in kept], 3)}. For a fresh copy, move yours.")
    print(f"Copied {len(written)} files to {folder}. Go there and run `community-axes lab`.")


@app.command()
def rebuild(names: Annotated[list[str] | None, _some("By default, all of them.")] = None) -> None:
    """Train the shipped models again and rewrite the shipped tables."""
    from helpers.stored.rebuild import rebuild

    rebuild(names or [])


def main() -> None:
    # A console or a log in an old code page must not stop a command for one letter of a name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    show_warnings_as_notes()
    # Notebooks run in folders of their own.
    for name in ("COMMUNITY_AXES_CACHE", "COMMUNITY_AXES_MIRROR"):
        if folder := os.environ.get(name):
            os.environ[name] = str(Path(folder).expanduser().resolve())
    # Unwind as for Ctrl-C, so that what is half written goes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="community-axes")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error}. Check the path, that you may write there, and the free space.")
