import helpers
from helpers._vectors.corpus_rows import rows_in


def test_a_model_of_lemmas_finds_a_text_s_inflected_words(tmp_path):
    (path := tmp_path / "text.txt").write_text("Die Waaren in den Dörfern", "utf-8")
    text = helpers.load_corpus(path, language="de", lemmatize=False)
    book = helpers.load_vectors("toennies-small")
    rows = rows_in(book, text)[[text.id_of("Waaren"), text.id_of("Dörfern")]]
    assert list(rows) == list(book.rows(["Ware", "Dorf"]))
