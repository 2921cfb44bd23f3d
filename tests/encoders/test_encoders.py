import json
import ssl
import subprocess
import sys

import numpy as np
import pytest
import truststore

import helpers
from helpers import charts, encoders
from helpers._base import paths
from helpers._base.errors import MissingDownloadError
from helpers.encoders import sources, word_vectors
from helpers.encoders.encoding import CONTEXT, Item, open_encoder


def encode_texts(encoder, texts):
    return open_encoder(encoder).encode([Item(text) for text in texts])


def plain_states(folder, text):
    import transformers

    tokens = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(folder)(**tokens, output_hidden_states=True)
    return [layer[0].detach().numpy() for layer in states.hidden_states]


def test_a_use_is_its_own_tokens_two_thirds_up_whatever_shares_its_batch(tiny):
    use = Item.use("the ", "towns", " of a river")
    vectors = open_encoder(tiny, for_uses=True).encode([Item.use("", "bank", " ." * 60), use])
    assert vectors[1] == pytest.approx(plain_states(tiny, use.text)[2][2:4].mean(axis=0), abs=1e-5)


def _save(folder, files):
    for name, settings in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(settings))


def _modules(*kinds):
    return [{"type": f"st.{kind}", "path": f"{at}_{kind}"} for at, kind in enumerate(kinds)]


@pytest.mark.parametrize(
    ("settings", "pool"),
    [
        ({"pooling_mode_cls_token": False}, lambda last: last.mean(axis=0)),
        ({"pooling_mode_cls_token": True}, lambda last: last[0]),
        ({"pooling_mode": "cls"}, lambda last: last[0]),
        ({"pooling_mode_lasttoken": True}, lambda last: last[-1]),
        ({"pooling_mode": "weightedmean"}, lambda last: np.average(last, 0, [1, 2, 3, 4])),
        (
            {"pooling_mode": ["max", "mean_sqrt_len_tokens"]},
            lambda last: np.r_[last.max(axis=0), last.sum(axis=0) / 2],
        ),
    ],
)
def test_a_phrase_is_pooled_from_the_last_layer_as_its_model_says(tiny, settings, pool):
    _save(tiny, {"1_Pooling/config.json": settings})
    found = encode_texts(tiny, ["the bank of a river", "our town"])[1]
    assert found == pytest.approx(pool(plain_states(tiny, "our town")[-1]), abs=1e-5)


def test_a_dense_module_and_a_default_prompt_are_followed(tiny):
    from safetensors.numpy import save_file

    weight = np.random.default_rng(0).normal(size=(4, 16)).astype(np.float32)
    files = {
        "modules.json": _modules("Transformer", "Pooling", "Dense", "Normalize"),
        "1_Pooling/config.json": {"pooling_mode": "mean"},
        "2_Dense/config.json": {"in_features": 16, "out_features": 4, "bias": False},
        "config_sentence_transformers.json": {"prompts": {"a": "our "}, "default_prompt_name": "a"},
    }
    _save(tiny, files)
    save_file({"linear.weight": weight}, tiny / "2_Dense/model.safetensors")
    model = encoders.vectors(tiny, ["town", ("river", "bank")], common=0)
    expected = np.tanh(weight @ plain_states(tiny, "our town")[-1].mean(axis=0))
    assert model["town"].vector == pytest.approx(expected, abs=1e-5)
    assert helpers.axis(model, [("river", "bank")]).project("river").score[0] > -1


@pytest.mark.parametrize(
    ("change", "message"), [({"is_decoder": True}, "decoder"), ({"attention_window": 4}, "Longf")]
)
def test_a_model_that_cannot_give_uses_is_refused(tiny, change, message):
    _configured(**change)(tiny)
    with pytest.raises(helpers.InputError, match=message):
        open_encoder(tiny, for_uses=True).encode([Item.use("the ", "bank", " of a river")])


def test_nothing_is_encoded_twice_or_kept_on_disk(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("COMMUNITY_AXES_CACHE", str(tmp_path / "cache"))
    encoder, asked = open_encoder(tiny), []
    compute = encoder.compute
    monkeypatch.setattr(encoder, "compute", lambda items: asked.extend(items) or compute(items))
    open_encoder(str(tiny)).encode([Item("town"), Item("city"), Item("town")])
    open_encoder(tiny).encode([Item("city"), Item("man")])
    assert [item.text for item in asked] == ["town", "city", "man"]
    assert not paths.cache_folder().exists()


def test_a_context_is_cut_between_words():
    use = Item.use("village " * 99, "town", " rivers" * 99)
    assert use.text[slice(*use.span)] == "town"
    assert set(use.text.split()) == {"village", "town", "rivers"}
    assert 2 * CONTEXT - 16 < len(use.text) <= 2 * CONTEXT + 4


def _pickled(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")


def _configured(**changes):
    def change(folder):
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(config | changes))
        (folder / "own.py").write_text("raise SystemExit('the model ran its own code')")

    return change


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_pickled, "model.safetensors"),
        (_configured(model_type="own", auto_map={"AutoConfig": "own.Config"}), "code of its own"),
        (_configured(num_hidden_layers=5), "weights are missing"),
        (_configured(is_encoder_decoder=True), "made to write"),
        (lambda it: _save(it, {"modules.json": _modules("Transformer", "LSTM")}), "modules"),
        (lambda it: _save(it, {"1_Pooling/config.json": {"pooling_mode": "new"}}), "pooling: new"),
        (lambda folder: [path.unlink() for path in folder.glob("tok*")], "tokenizer"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "cannot be used"),
    ],
)
def test_a_folder_that_is_unsafe_or_broken_is_refused(tiny, spoil, message):
    spoil(tiny)
    with pytest.raises(helpers.InputError, match=message):
        encoders.vectors(tiny, "town", common=0)


def test_an_early_bert_that_does_not_name_its_type_opens(tiny):
    expected = plain_states(tiny, "town")[-1].mean(axis=0)
    config = json.loads((tiny / "config.json").read_text())
    del config["model_type"]
    (tiny / "config.json").write_text(json.dumps(config))
    assert open_encoder(tiny).encode([Item("town")])[0] == pytest.approx(expected, abs=1e-5)


def test_a_long_text_is_the_mean_of_its_pieces_and_a_long_use_is_refused(tiny):
    _save(tiny, {"sentence_bert_config.json": {"max_seq_length": 12}})
    first, second = ("towns " * 4).strip(), ("a river " * 4).strip()
    whole, *pieces = encode_texts(tiny, [f"{first} {second}", first, second])
    assert whole == pytest.approx(np.mean(pieces, axis=0), abs=1e-5)
    with pytest.raises(helpers.InputError, match="up to 510 tokens"):
        open_encoder(tiny, for_uses=True).encode([Item("town " * 600, (0, 4))])


def test_a_download_trusts_the_system_and_fills_a_mirror(tiny, tmp_path, monkeypatch):
    hub, contexts = pytest.importorskip("huggingface_hub"), []

    def snapshot(place, local_files_only, **options):
        if local_files_only:
            raise FileNotFoundError
        contexts.append(type(ssl.create_default_context()))
        return tiny

    monkeypatch.setattr(hub, "snapshot_download", snapshot)
    monkeypatch.setenv("COMMUNITY_AXES_OFFLINE", "0")
    encoders.fetch("school/tiny", to=tmp_path / "mirror")
    assert contexts == [truststore.SSLContext] and ssl.SSLContext is not truststore.SSLContext
    monkeypatch.setenv("COMMUNITY_AXES_OFFLINE", "1")
    assert not encoders.available("school/tiny")
    monkeypatch.setenv("COMMUNITY_AXES_MIRROR", str(tmp_path / "mirror"))
    assert encode_texts("school/tiny", ["town"]) == pytest.approx(encode_texts(tiny, ["town"]))


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        ("bert-base-uncase", "Did you mean 'bert-base-uncased'"),
        ("./no/such/folder", "no folder"),
        (None, "Name an encoder"),
    ],
)
def test_a_wrong_name_gets_advice(encoder, message):
    with pytest.raises(helpers.InputError, match=message):
        encoders.vectors(encoder, "town")


def test_an_encoder_of_another_language_is_refused():
    with pytest.raises(helpers.InputError, match="reads English.*paraphrase-multilingual"):
        encoders.vectors("all-mpnet-base-v2", "Dorf", language="German", common=0)


def test_too_many_words_are_refused_before_any_is_encoded(monkeypatch):
    monkeypatch.setattr(word_vectors, "MAX_ENCODED", 10)
    with pytest.raises(helpers.InputError, match="1 to 10 words"):
        encoders.vectors("gbert-base", "Dorf", common=0)


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(sources, "installed", lambda: False)
    with pytest.raises(MissingDownloadError, match="run.py --encoders"):
        encoders.vectors("someone/some-model", "town", common=0)


def test_offline_nothing_is_downloaded(monkeypatch):
    hub, calls = pytest.importorskip("huggingface_hub"), []

    def snapshot(place, **options):
        calls.append(options)
        raise FileNotFoundError

    monkeypatch.setattr(hub, "snapshot_download", snapshot)
    with pytest.raises(MissingDownloadError, match="downloads are off.*fetch gbert-base"):
        encoders.fetch("gbert-base")
    assert [call["local_files_only"] for call in calls] == [True]
    monkeypatch.setenv("COMMUNITY_AXES_OFFLINE", "0")
    with pytest.raises(MissingDownloadError, match="Check its name and your connection"):
        encoders.fetch("gbert-base")
    assert calls[-1]["revision"] == sources.KNOWN["gbert-base"].revision
    assert not calls[-1]["local_files_only"]


def test_axes_and_charts_work_on_an_encoder():
    model = encoders.vectors("all-mpnet-base-v2", ["nurse", "plumber", "small town"], common=500)
    gender = helpers.axis(model, "gender")
    table = gender.project(["plumber", "nurse", "small town"])
    assert table.low[0] > table.high[1]
    assert len(gender.poles(5)) == 10
    assert charts.along(table).to_dict()["description"]


def test_what_the_lessons_ask_needs_no_torch():
    code = (
        "import sys, helpers; helpers.encoders.vectors('all-mpnet-base-v2', 'village', common=500);"
        "helpers.senses.find(helpers.load_corpus('state-of-the-union'), 'society');"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_stored_vectors_are_close_to_fresh_ones(tiny, tmp_path):
    from helpers.encoders.encoding import stored_vectors

    encoder, items = open_encoder(tiny), [Item(word) for word in ("town", "city", "our bank")]
    encoder.store(items, tmp_path / "tiny.npz")
    stored = np.array([stored_vectors(tmp_path / "tiny.npz")[encoder.key(i)] for i in items])
    assert stored == pytest.approx(encoder.encode(items), abs=0.01)
