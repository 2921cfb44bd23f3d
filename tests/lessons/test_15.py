import pytest

from helpers import passages
from helpers.encoders import sources


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("15")


def text_of(table, by):
    return (table.document + " " + table.before + " | " + table.after).groupby(table[by]).sum()


def test_the_quotations_are_on_their_pages(run):
    his = {"author": "Ferdinand Tönnies"}
    old = passages.in_context(run.books, "Gemeinschaft ist alt", 1, 30, where=his).iloc[0]
    assert old.page == "5" and old.after.startswith(", Gesellschaft neu, als Sache und Namen.")
    assert "im Gegensatze zum Staate" in old.before
    company = passages.in_context(run.books, "leistet sich Gesellschaft", where=his)
    assert list(company.page) == ["4"]


def test_the_three_groups_are_the_dictionary_s(run):
    assert run.found.names == ["1: Abend, angenehm", "2: Mensch, menschlich", "3: Jahr, geheim"]
    assert (run.found.summary().stability < 0.6).tolist() == [False, True, True]
    company, society, association = text_of(run.found.passages(2, width=8), "sense")
    assert "vergnügten Abend" in company and "Gruppen" in company
    assert "bürgerlichen |" in society and "der Staat ist zweitens die | selber" in society
    assert "Akademien" in association and "10. Dezember" in association
    assert len(run.found.uses) == 3909


def test_the_labels_teach_the_sorting(run):
    agreement = run.named.agreement()
    assert agreement.attrs["method"]["ratings"]["right"] == pytest.approx(0.8, abs=0.02)
    assert agreement.sense[agreement.r.idxmin()] == "association"


def test_genre_matters_most_and_society_grows(run):
    shares = run.by_genre.set_index(["sense", "group"]).share
    assert shares["company", "Belletristik"] == pytest.approx(0.8, abs=0.04)
    assert shares["company", "Wissenschaft"] < 0.2
    assert abs(shares["society", "Wissenschaft"] - shares["association", "Wissenschaft"]) < 0.1
    assert len(run.effects) == 9 and run.effects.estimate.min() == pytest.approx(-0.68, abs=0.01)
    year = run.effects[run.effects.effect == "year: per 100"].set_index("sense")
    assert (year.p < 0.05).tolist() == [False, True, False]
    found = year.loc["society", ["estimate", "low", "high"]].tolist()
    assert found == pytest.approx([0.23, 0.07, 0.40], abs=0.01)

    def share(sense, first, last):
        return run.curves.query("sense == @sense and @first <= year <= @last").share.mean()

    assert share("society", 1795, 1805) == pytest.approx(0.2, abs=0.04)
    assert share("society", 1880, 1889) == pytest.approx(0.4, abs=0.04)
    assert share("company", 1880, 1889) == pytest.approx(0.5, abs=0.07)


def test_society_is_there_a_century_before(run):
    early = text_of(run.early, "document")
    assert "bürgerlichen |" in early["dohm_juden02_1783"]
    assert "bürgerlichen |" in early["mendelssohn_jerusalem_1783"]
    assert "Menschen in der |" in early["pestalozzi_lienhard04_1787"]


def test_gemeinschaft_becomes_a_group(run):
    read = text_of(run.second.passages(3, width=8), "sense")
    assert all(words in read["sharing"] for words in ("seines Leibes", "mit Gott", "der Seele"))
    assert "des Einzelnen zur |" in read["group"] and "Sittlichkeit, |" in read["group"]
    group = run.by_period.query("sense == 'group'")
    assert group.share[:2].max() < 0.1 and group.share[2] == pytest.approx(0.8, abs=0.03)
    assert group.high[:2].max() + 0.2 < group.low[2]


def test_where_tönnies_and_natorp_stand(run):
    first, second = run.named.counts("author"), run.second_writers.set_index("author")
    first = first.set_index("author")
    assert first.company["Ferdinand Tönnies"] == 0 and first.loc["Paul Natorp"].sum() == 3
    usual = run.writers.set_index("author").idxmax(axis=1)
    assert set(usual[["Ferdinand Tönnies", "Adam Heinrich Müller", "Karl Marx"]]) == {"society"}
    uses = second.sum(axis=1)
    assert uses["Paul Natorp"] / uses["Ferdinand Tönnies"] == pytest.approx(3, abs=0.1)
    assert (second.group / uses)[["Paul Natorp", "Rudolf von Jhering", "Ernst Curtius"]].min() > 0.8


def test_the_scan(run):
    order = list(run.changed.word)
    assert order.index("Gemeinschaft") < 20 and order.index("Gesellschaft") > 250
    assert (run.changed.q < 0.05).mean() > 0.9
    read = text_of(run.changed.passages(4), "word")
    assert "| liegende Wald" in read["gegenüber"] and "Unternehmern |" in read["gegenüber"]
    assert "Gestalt und |" in read["Stellung"] and "gesellschaftliche |" in read["Stellung"]
    assert "Jch | nicht, ob ich lebe" in read["weisen"]


def test_the_answers(run):
    growth = "effect == 'year: per 100'"
    other = run.named.robustness(formula="year + genre").query(f"sense == 'society' and {growth}")
    assert other.holds.all() and "Ferdinand Tönnies" in set(other.detail)
    unlabelled = run.found.regress("genre + year")
    assert unlabelled.p[1] < 0.001 and unlabelled.query(growth).estimate.iloc[1] < 0.02
    first, second = (passages.containing(run.books, [w]) for w in (run.TERM, run.SECOND_TERM))
    both = run.books.paragraphs[first & second].author.value_counts()
    assert both[:2].to_dict() == {"Ferdinand Tönnies": 23, "Adam Heinrich Müller": 5}


def test_other_settings_run_to_the_end_without_transformers(student, monkeypatch):
    monkeypatch.setattr(sources, "installed", lambda: False)
    settings = {"TERM": "Feder", "GROUPS": 2, "SENSE_TO_READ": 3, "SECOND_TERM": "gemeinschaft"}
    run = student("15", FORMULA="jahr", until="groups.scan", **settings)
    assert len(run.variables["named"]) == 2 and "curves" in run.variables
    assert "Did you mean 'Gemeinschaft'?" in " ".join(run.said)
    assert all(name in " ".join(run.said) for name in ("FORMULA", "SENSE_TO_READ", "SECOND_TERM"))
