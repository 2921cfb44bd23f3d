"""What the catalog's corpora say of their texts, against their sources."""

import helpers


def test_messages_are_spoken_or_written_as_the_house_lists_them():
    """history.house.gov/Institution/SOTU: "Delivery of the Speech", and its count up to 2020."""
    messages = helpers.load_corpus("state-of-the-union").paragraphs.drop_duplicates("document")
    by_president = {
        "Wilson": [1919, 1920],
        "Coolidge": range(1924, 1929),
        "Hoover": range(1929, 1933),
        "Roosevelt": [1944, 1945],
        "Truman": [1946, 1953],
        "Eisenhower": [1956, 1961],
        "Nixon": [1973],
        "Carter": [1981],
    }
    listed = {f"{year}-{name}" for name, years in by_president.items() for year in years}
    occasion = messages.document.astype(str).str.rpartition("-")[0]
    in_person = occasion[messages.delivery == "spoken"]
    in_writing = occasion.isin(listed) | messages.year.between(1801, 1912)
    # In five years a speech came with a longer written message.
    assert set(in_person) == set(occasion[~in_writing])
    assert list(in_person[in_person.duplicated()]) == ["1790-Washington"]  # January and December
    assert (messages.year[in_person.index] <= 2020).sum() == 97


def test_each_manifesto_has_only_its_own_sentences(shared):
    manifestos = helpers.load_corpus("uk-manifestos")
    rows = manifestos.paragraphs
    assert (rows.manifesto.nunique(), rows.topic.notna().sum()) == (129, 18_263)
    economic = rows[rows.topic == "economic"].groupby("party", observed=True).position.mean()
    assert economic["Con"] > economic["Lab"] + 0.5
    assert manifestos.where(year=1979).find("falklands") is None
    assert manifestos.where(year=1983).find("falklands") is not None
