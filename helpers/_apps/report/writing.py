"""The folder of a report."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import vl_convert

from helpers import catalog
from helpers._apps.display.vega import VEGA_LITE_VERSION
from helpers._apps.report import inputs
from helpers._apps.report.appendix import notebook_and_page, pairs_used, section
from helpers._apps.report.findings import Finding
from helpers._apps.report.kinds import comparisons_of
from helpers._apps.report.methods import describe_methods
from helpers._apps.report.reuse import keeping_for
from helpers._apps.report.running import Outcome, run_study
from helpers._apps.report.study import Study, read_study
from helpers._apps.report.wording import joined
from helpers._base.errors import InputError
from helpers._base.folders import files_in, replacing
from helpers._base.keeping import kept_json
from helpers._base.progress import progress
from helpers._tables.exports import latex_paragraphs

# methods.tex defines this, so that the tables after it take the numbers by which it cites them.
_CITED = r"\citedtablenumbers"


def report_folder(study: Study, to: Path | None) -> Path:
    return (to or Path("reports", study.path.stem)).expanduser().resolve()


def write_report(study_file: str | Path, to: Path | None = None) -> Path:
    """Run a study and write its report, by default to reports/NAME. Returns the appendix."""
    study = read_study(study_file)
    comparisons, target = comparisons_of(study), report_folder(study, to)
    _refuse_overlap(study, target)
    with replacing(target) as folder, keeping_for(study, target):
        print(f"Running {study.path.name}.", flush=True)
        outcome = run_study(study, comparisons)
        _write_results(outcome.findings, folder)
        manifest, texts = outcome.manifest, _texts(study, outcome, target)
        for name, text in texts.items():
            (folder / name).write_text(f"{text}\n", encoding="utf-8", newline="")
        shutil.copyfile(study.path, folder / f"{study.path.stem}.toml")
        manifest["outputs"] = {name: inputs.checksum(folder / name) for name in files_in(folder)}
        if study.keys.include_inputs:
            study.inputs.copy_to(folder)
        text = json.dumps(manifest, indent=2, ensure_ascii=False)
        (folder / "manifest.json").write_text(f"{text}\n", encoding="utf-8")
    return target / "appendix.html"


def _refuse_overlap(study: Study, target: Path) -> None:
    for model in study.models.values():
        if isinstance(model.corpus, Path) and target.is_relative_to(model.corpus):
            problem = "The report would become part of this corpus. Put it elsewhere with --to."
            raise model.keys.error("corpus", problem)
    if any(path.is_relative_to(target / inputs.FOLDER) for path in study.inputs.own.values()):
        raise InputError(f"The study reads its inputs from {target}. Write elsewhere with --to.")


def _write_results(findings: list[Finding], folder: Path) -> None:
    tables, figures = folder / "tables", folder / "figures"
    tables.mkdir()
    for it in progress(findings, "Writing tables and figures"):
        # The BOM tells Excel that the file is UTF-8.
        (tables / f"{it.file}.csv").write_text(it.csv, encoding="utf-8-sig", newline="")
        numbered = rf"\begingroup\ifdefined{_CITED}\def\thetable{{{it.number}}}\fi"
        latex = f"{numbered}\n{it.latex}\\endgroup\n"
        (tables / f"{it.file}.tex").write_text(latex, encoding="utf-8", newline="")
        if it.figure is not None:
            figures.mkdir(exist_ok=True)
            svg, pdf = kept_json(("drawings", it.figure), partial(_drawn, it.figure))
            (figures / f"{it.file}.svg").write_text(svg, encoding="utf-8")
            (figures / f"{it.file}.pdf").write_bytes(bytes.fromhex(pdf))


def _drawn(spec: dict[str, Any]) -> tuple[str, str]:
    svg = vl_convert.vegalite_to_svg(spec, VEGA_LITE_VERSION)
    return svg, vl_convert.svg_to_pdf(svg).hex()


def _texts(study: Study, outcome: Outcome, target: Path) -> dict[str, str]:
    manifest, title = outcome.manifest, study.keys.title or study.path.stem
    (methods, references), rerun = describe_methods(outcome), _how_to_rerun(study, manifest)
    before = [section(title, study.keys.description.split("\n\n"), 1), section("Methods", methods)]
    after = [*pairs_used(manifest), section("References", references, bullet="- ")]
    after.append(section("Repeating this study", rerun))
    notebook, page = notebook_and_page(study, outcome, target, before, after)
    latex = [latex_paragraphs(methods), r"\section*{References}", latex_paragraphs(references)]
    return {
        "appendix.html": page,
        "appendix.ipynb": nbformat.writes(notebook),
        "methods.txt": "\n\n".join([*methods, "References", *references]),
        "methods.tex": "\n\n".join([rf"\gdef{_CITED}{{}}", *latex]),
        "HOW-TO-RERUN.txt": "\n\n".join(rerun),
    }


def _how_to_rerun(study: Study, manifest: dict[str, Any]) -> list[str]:
    name = f"{study.path.stem}.toml"
    places = joined(sorted({it["place"] for it in manifest["files"].values()}))
    if not places:
        files = "It needs no file of the author's."
    elif study.keys.include_inputs:
        files = f"The folder holds the author's own files: {places}."
    else:
        files = (
            "It needs the author's own files, which this folder does not hold. Ask the author for "
            f"them, and put them in this folder as {places}."
        )
    named = sorted({it for _, it in study.inputs.sources if isinstance(it, str)})
    if downloads := [it for it in named if catalog.entry(it).files]:
        files += f" Community Axes fetches {joined(downloads)} by itself."
    versions = ", ".join(f"{package} {number}" for package, number in manifest["versions"].items())
    return [
        f"The study file is {name}, in the folder of this report. {files}",
        f'With Community Axes installed, run this in that folder: community-axes report "{name}" '
        "--check",
        "In a clone of its repository, put python run.py in place of community-axes, and give the "
        "study file's path. The check runs the study again, and names each number that differs by "
        f"more than {study.keys.tolerance:g} and each file that has changed. "
        "manifest.json holds every checksum.",
        f"Seed: {study.keys.seed}. Versions: {versions}.",
    ]
