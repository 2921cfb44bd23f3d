import numpy as np
import pytest

from helpers import stored
from helpers._vectors.search import unit
from helpers.encoders.encoding import STORED, open_encoder, stored_vectors
from helpers.stored import encodings, rebuild


def test_they_are_small():
    files = list(STORED.iterdir())
    assert {file.stem for file in files} == set(encodings.ENCODINGS)
    assert sum(file.stat().st_size for file in files) < 3_000_000


@pytest.mark.parametrize("name", encodings.ENCODINGS)
def test_they_are_what_the_encoder_gives(shared, needs, name):
    needs(name)
    encoder, kept = open_encoder(name), stored_vectors(STORED / f"{name}.npz")
    items = {encoder.key(item): item for item in encodings.ENCODINGS[name]()}
    assert items.keys() <= kept.keys(), f"run `python run.py rebuild {name}`"
    fresh = encoder.compute(list(items.values()))
    assert np.vecdot(unit(fresh), unit(np.array([kept[key] for key in items]))).min() > 0.9995


def test_the_check_ins_are_found_again(shared, needs):
    needs("bert-base-uncased")
    kept, fresh = (stored.table("twitter-senses", recompute=again) for again in (False, True))
    for column in kept:
        expected = kept[column].tolist()
        assert fresh[column].tolist() == pytest.approx(expected, abs=0.01)


def test_without_the_extra_a_bare_rebuild_passes_them_over(monkeypatch, capsys):
    written = []
    monkeypatch.setattr(rebuild, "installed", lambda: False)
    monkeypatch.setattr(rebuild, "_write", lambda name: written.append(name) or STORED)
    rebuild.rebuild([])
    assert "twitter-places" in written
    assert not {"twitter-senses", "all-mpnet-base-v2"} & set(written)
    assert "--encoders`: all-mpnet-base-v2" in capsys.readouterr().out
