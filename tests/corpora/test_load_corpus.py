import pandas as pd
import pytest

import helpers
from helpers import InputError
from helpers._base.errors import InputWarning, MissingDownloadError
from helpers._languages import german
from helpers._text import loading as corpora
from helpers._text.formats.web_text import read_tweets


def count(corpus, word):
    return corpus.counts[corpus.id_of(word)]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def test_files_are_documents_and_subfolders_groups(tmp_path):
    names = ["women/emma.txt", "men/pip.TXT", "men/late/jude.txt", ".DS_Store", "men/._pip.txt"]
    write(tmp_path, dict.fromkeys([*names, "scan.png", "list.csv"], "The text."))
    with pytest.warns(InputWarning, match="list.csv, scan.png"):
        labels = helpers.load_corpus(tmp_path).paragraphs
    assert labels.document.tolist() == ["men/late/jude", "men/pip", "women/emma"]
    assert labels.group.tolist() == ["men", "men", "women"]


def test_files_that_share_a_stem_stay_apart(tmp_path):
    write(tmp_path, {"a.txt": "One.", "a.md": "Two."})
    assert helpers.load_corpus(tmp_path).paragraphs.document.tolist() == ["a.md", "a.txt"]


def test_a_folder_of_tables(tmp_path):
    write(tmp_path, {"a.csv": "body\nOne\n", "b.jsonl": '{"body": "Two"}'})
    labels = helpers.load_corpus(tmp_path, text="body").paragraphs
    assert labels.document.tolist() == ["a row 2", "b row 1"]


@pytest.mark.parametrize(
    "text, language, first",
    [
        ("Die Gemeinschaft ist alt und die Gesellschaft neu.", "de", "Die"),
        ("The community is old and society is new.", "en", "the"),
        ("La communauté est ancienne et la société nouvelle.", "fr", "la"),
    ],
)
def test_function_words_tell_the_language(read, text, language, first):
    corpus = read(text)
    assert (corpus.language, corpus.vocabulary[0]) == (language, first)


def test_lemmas_on_request(read, words):
    assert words(read("The Communities were Emma's", lemmatize=True)) == "the community be emma"
    assert words(read("Die Waaren", language="German", lemmatize=True)) == "der Ware"


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("a.odt", {}, "plain text"),
        ("a.pdf.gz", {}, "Unpack"),
        ("a.txt", {"group": "author"}, "subfolder"),
        ("a.txt", {"language": "Elvish"}, "two letters"),
        ("a.txt", {"language": "zz", "lemmatize": True}, "no lemmas"),
        ("a.txt", {"lemmatize": "no"}, "True or False"),
        ("a.txt", {"encoding": "utf-9"}, "no encoding"),
    ],
)
def test_bad_arguments_say_what_to_do(read, name, options, message):
    with pytest.raises(InputError, match=message):
        read("The text.", name, **options)


@pytest.mark.parametrize(
    "source, message",
    [("tonnies-1887", "Did you mean 'toennies-1887'"), ("", "no file"), (["a"], "DataFrame")],
)
def test_unknown_sources(source, message):
    with pytest.raises(InputError, match=message):
        helpers.load_corpus(source)


def test_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match="no files"):
        helpers.load_corpus(tmp_path)


def test_a_users_text_is_read_afresh_and_left_nowhere(read, words, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("COMMUNITY_AXES_CACHE", str(scratch))
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    assert (words(read("My diary")), words(read("My novel"))) == ("my diary", "my novel")
    assert helpers.load_corpus(pd.DataFrame({"text": ["My letter"]})).select([0]).text(0)
    assert not list(scratch.iterdir())


def test_a_missing_download_says_where_to_put_it(tmp_path, monkeypatch):
    monkeypatch.setenv("COMMUNITY_AXES_CACHE", str(tmp_path))
    monkeypatch.delenv("COMMUNITY_AXES_MIRROR", raising=False)
    with pytest.raises(MissingDownloadError, match="https://"):
        helpers.load_corpus("toennies-1887")


def test_the_cache_is_used_until_it_is_damaged_or_the_table_edited(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("COMMUNITY_AXES_CACHE", str(tmp_path))
    first = helpers.load_corpus("toennies-1887").checksum
    with monkeypatch.context() as patch:
        patch.setattr(corpora, "build", None)
        assert helpers.load_corpus("toennies-1887").checksum == first
    next(tmp_path.glob("corpora/*/tokens.npy")).write_bytes(b"")
    assert helpers.load_corpus("toennies-1887").checksum == first

    (table := tmp_path / "table.csv").write_text("printed;counted\nWillkür;Kürwille\n", "utf-8")
    monkeypatch.setattr(german, "MENDING_TABLE", table)
    assert count(helpers.load_corpus("toennies-1887"), "Kürwille") > 100


@pytest.mark.parametrize(
    "front_matter, size, community, society", [(True, 89_800, 125, 159), (False, 83_400, 112, 133)]
)
def test_toennies_as_printed(shared, front_matter, size, community, society):
    book = helpers.load_corpus("toennies-1887", lemmatize=False, front_matter=front_matter)
    assert round(len(book.tokens), -2) == size
    assert (count(book, "Gemeinschaft"), count(book, "Gesellschaft")) == (community, society)
    assert book.find("schaft") is None


def test_toennies_key_terms_merge(shared):
    book = helpers.load_corpus("toennies-1887")
    assert (count(book, "Wesenwille"), count(book, "Waare"), count(book, "Contract")) == (
        87,
        145,
        56,
    )
    assert not {"Wesenwillen", "Waaren", "Verhältniss", "Contract"} & set(book.vocabulary)


def test_tweets(shared):
    tweets = helpers.load_corpus("tweets")
    assert (count(tweets, "community"), count(tweets, "society")) == (221, 58)
    # 1.5 million with the user names and numbers, which are not words here.
    assert len(tweets.tokens) == pytest.approx(1.4e6, rel=0.01)
    assert count(tweets, "user") < 100


def test_tweets_escapes():
    (tweet,) = read_tweets([r"Don\u2019t go\u002c stay\nhere &amp; now" + "\n"], "made up")
    assert tweet.text == "Don’t go, stay here & now"


def test_wikipedia(shared):
    wikipedia = helpers.load_corpus("wikipedia-2015")
    assert len(wikipedia.tokens) == pytest.approx(6.2e6, rel=0.02)
    assert [round(count(wikipedia, word), -2) for word in ("community", "society")] == [1200, 1200]
    assert wikipedia.paragraphs.document.nunique() == 2477


def test_novels_and_contemporaries_have_their_groups(shared):
    novels = helpers.load_corpus("novels")
    assert novels.paragraphs.groupby("group").document.nunique().to_dict() == {"women": 3, "men": 4}
    assert novels.find("gutenberg") is None
    authors = helpers.load_corpus("toennies-contemporaries").paragraphs.group
    assert set(authors) == {"Dilthey", "Kant", "Natorp", "Simmel"}
