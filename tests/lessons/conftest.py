import warnings
from types import SimpleNamespace

import pytest

from helpers._apps.course.lessons import find_lessons
from helpers._base.errors import InputWarning
from helpers.lesson import _Guide


@pytest.fixture
def student(monkeypatch, tmp_path):
    """`student("14", GROUPS=3)` runs a lesson as Jupyter would after `lesson.keep_going()`.

    It gives the lesson's `variables`, what the cells with nothing to show `said`, and the `notes`.
    It works in `tmp_path`, stops before a cell that holds the code `until`, and passes
    over those that hold any of `skip`. An error that would end in a traceback is raised.
    """

    def run(number, until=None, skip=(), **settings):
        (found,) = find_lessons([number])
        if missing := found.missing_download():
            pytest.skip(missing)
        first, *cells = (cell.source for cell in found.read().cells if cell.cell_type == "code")
        assert "lesson.keep_going()" in cells[0]
        variables = {"__name__": "lesson", "display": lambda shown: None}
        exec(first, variables)
        assert settings.keys() <= variables.keys(), "not a setting of the first cell"
        variables.update(settings)
        guide, said, notes = _Guide(variables), [], []
        for place, code in enumerate(cells, 2):
            if until and until in code:
                break
            if any(part in code for part in skip):
                continue
            guide.before(code)
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", InputWarning)
                try:
                    exec(compile(code, f"lesson {number}, code cell {place}", "exec"), variables)
                except Exception as error:
                    if not guide.explains(error):
                        raise
                    said.append(guide.after(code, error))
                else:
                    guide.after(code, None)
            notes += [guide.reworded(str(w.message)) for w in caught if w.category is InputWarning]
        return SimpleNamespace(variables=variables, said=said, notes=notes)

    monkeypatch.chdir(tmp_path)
    return run
