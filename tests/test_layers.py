"""Data flows one way: a module imports only from the steps before it."""

import ast
import re
from types import ModuleType

import helpers
from helpers._base.paths import PACKAGE, ROOT


def documented_order():
    """The top of the package, in the order of the table in docs/architecture.md."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\| \d+ \| (.*?) \|", page, re.MULTILINE)
    return [name.rstrip("/") for cell in cells for name in re.findall("`(.*?)`", cell)]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "helpers":
            yield from (f"{node.module}.{alias.name}".split(".")[1] for alias in node.names)


def test_no_module_imports_from_a_later_step():
    order, upward = documented_order(), []
    for path in PACKAGE.rglob("*.py"):
        top = path.relative_to(PACKAGE).with_suffix("").parts[0]
        if not top.startswith("__"):
            later = order[order.index(top) + 1 :]
            upward += [(path.name, name) for name in imports_of(path) if name in later]
    assert not upward


def test_dir_lists_what_lessons_call_and_no_machinery():
    assert {"axis", "load_corpus", "charts", "passages", "results"} <= set(dir(helpers))
    assert not [name for name in dir(helpers) if name.startswith("_")]
    for name in dir(helpers):
        found = getattr(helpers, name)
        assert callable(found) or found.__name__ == f"helpers.{name}"


def public_names(module):
    for name in module.__all__:
        if isinstance(found := getattr(module, name), ModuleType):
            yield from public_names(found)
        else:
            yield module.__name__, name


def test_every_public_name_stands_in_the_reference_beside_its_module():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    lines = [set(re.findall(r"\w+", " ".join(line.split("`")[1::2]))) for line in page.splitlines()]
    missing = []
    for module, name in public_names(helpers):
        # Charts stand beside the tables that they draw, and the main names have no module.
        own = {module.split(".")[-1]} - {"helpers", "charts", "axes"}
        if not any({name, *own} <= line for line in lines):
            missing.append(f"{module}.{name}")
    assert not missing
