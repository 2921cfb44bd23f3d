import csv
import json

import pytest

from helpers import InputError, catalog
from helpers.catalog import downloads


def test_the_mirrors_files_are_all_in_the_catalog_as_their_sources_give_them(shared):
    expected = {
        catalog.File(row["file"], int(row["bytes"]), f"sha256:{row['sha256']}", row["url"])
        for sources in [*shared.glob("mirror/**/sources.csv"), *shared.glob("mirror/*/files.csv")]
        for row in csv.DictReader(sources.read_text(encoding="utf-8").splitlines())
    }
    others = [it for it in catalog.entries().values() if it.kind != "model" and not it.package]
    assert {file for entry in others for file in entry.files} == expected


def test_the_large_models_are_those_of_gensim_datas_index(shared):
    index = json.loads((shared / "reference/gensim-data-list.json").read_bytes())["models"]
    large = {it.name: it.files for it in catalog.entries().values() if it.large and not it.package}
    assert len(large) == 10
    for name, (file,) in large.items():
        published = index[name]
        assert (file.size, file.checksum) == (
            published["file_size"],
            f"md5:{published['checksum']}",
        )
        assert file.url == published["reader_code"].replace("__init__.py", published["file_name"])


def test_all_that_the_lessons_need_passes_its_checksum(shared):
    names = downloads.default_names()
    assert {"glove-common-crawl", "de-core-news-lg", "novels", "kozlowski-survey"} <= set(names)
    for name in names:
        assert catalog.available(name)
        assert len(downloads.fetch(name)) == len(catalog.entry(name).files)


def test_a_name_of_another_kind_is_unknown():
    with pytest.raises(InputError, match="no model 'novels'.*glove-common-crawl"):
        catalog.entry("novels", "model")
