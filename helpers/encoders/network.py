"""Running a transformer. This module and `pooling` import torch, so they are imported late."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoTokenizer, BertConfig
from transformers.utils import logging

from helpers._base.errors import InputError
from helpers._base.progress import progress
from helpers.encoders.pooling import Pooling, weighted_mean

_TOKENS_AT_ONCE = 768  # on a CPU, whose cache a larger batch overflows
_TOKENS_ON_A_GPU = 16_384
_MOST_TOKENS = 512
_TEXTS_AT_ONCE = 4096  # have their tokens in memory
_FAULTS = (
    OSError,
    ValueError,
    RuntimeError,
    AttributeError,
    AssertionError,
    LookupError,
    TypeError,
)
_SAFE: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers reports each layer that we leave out on purpose."""
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


def _use_onednn(layer: torch.nn.Linear) -> None:
    """On x86, oneDNN multiplies up to twice as fast as the BLAS, in the same precision."""
    weight = layer.weight.detach().to_mkldnn()
    bias = None if layer.bias is None else layer.bias.detach().to_mkldnn()

    def forward(input: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.linear(input.to_mkldnn(), weight, bias).to_dense()

    layer.forward = forward


class Network:
    """A model up to one of its layers, in float32, so that results agree between computers.

    `layer` is "last" for whole texts, and for uses a number, or None for two thirds of the way up.
    `most_tokens` is the length of the texts that it was made for, if its files may not say.
    """

    def __init__(
        self, folder: Path, name: str, layer: int | str | None, most_tokens: int | None = None
    ) -> None:
        self.name = name
        try:
            with _quiet():
                self._load(folder, layer)
                self.pooling = Pooling(folder) if layer == "last" else None
                if self.pooling is None and not self._sees_ahead():
                    raise ValueError("It is a decoder, which cannot see what follows a word.")
        except (*_FAULTS, SafetensorError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"{name} cannot be used as an encoder: {cause} Choose a model of BERT's kind "
                "that needs no code of its own."
            ) from error
        self.device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self.model.to(self.device).eval()
        if self.pooling:
            self.pooling.dense.to(self.device)
            stated = most_tokens or self.pooling.most_tokens or _MOST_TOKENS
            self.most_tokens: int = min(self.most_tokens, stated)
        on_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
        if self.device == "cpu" and on_x86 and torch.backends.mkldnn.is_available():
            for part in self.model.modules():
                if type(part) is torch.nn.Linear:
                    _use_onednn(part)

    def _load(self, folder: Path, layer: int | str | None) -> None:
        # Early BERTs, such as the German one, do not name their type.
        typed = "model_type" in json.loads((folder / "config.json").read_bytes())
        kind: Any = AutoConfig if typed else BertConfig
        config = kind.from_pretrained(folder, **_SAFE)
        if config.is_encoder_decoder:
            raise ValueError("It is made to write text.")
        if hasattr(config, "attention_window"):
            raise ValueError("It is a Longformer, whose attention needs settings of its own.")
        if layer != "last":
            config.num_hidden_layers = layer or max(1, round(config.num_hidden_layers * 2 / 3))
        self.layer: int = config.num_hidden_layers
        self.tokenizer: Any = AutoTokenizer.from_pretrained(folder, config=config, **_SAFE)
        # Without its files, transformers makes a tokenizer of the special tokens alone.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids):
            raise ValueError("Its tokenizer's files are missing.")
        self.model, report = AutoModel.from_pretrained(
            folder,
            config=config,
            dtype=torch.float32,
            use_safetensors=True,
            output_loading_info=True,
            **_SAFE,
        )
        # Missing weights would be filled with random numbers.
        if any("pooler" not in key for key in report["missing_keys"]):
            raise ValueError("Some of its weights are missing.")
        positions = getattr(config, "max_position_embeddings", _MOST_TOKENS)
        self.most_tokens = min(_MOST_TOKENS, positions - 2, self.tokenizer.model_max_length)

    @torch.inference_mode()
    def _sees_ahead(self) -> bool:
        """Whether a token's state depends on the next token. Configurations do not all say."""
        ids = torch.tensor([[9, 10, 11], [9, 10, 12]])
        states = self.model(input_ids=ids, attention_mask=torch.ones_like(ids)).last_hidden_state
        return not torch.allclose(states[0, 1], states[1, 1], atol=1e-6)

    def encode(self, texts: Sequence[str], spans: Sequence[tuple[int, int] | None]) -> np.ndarray:
        """For each text, the mean of the tokens in its span of characters, or else its pooling.

        A text that is too long is encoded in equal pieces, and is the mean of their vectors.
        """
        vectors = []
        with _quiet(), progress(None, f"Encoding with {self.name}", total=len(texts)) as bar:
            for start in range(0, len(texts), _TEXTS_AT_ONCE):
                part = slice(start, start + _TEXTS_AT_ONCE)
                rows = list(map(self._rows, texts[part], spans[part]))
                owners = np.repeat(np.arange(len(rows)), [len(pieces) for pieces in rows])
                flat = [piece for pieces in rows for piece in pieces]
                found: dict[int, np.ndarray] = {}
                for batch in self._batches([len(ids) for ids, _ in flat]):
                    found.update(zip(batch, self._run([flat[at] for at in batch]), strict=True))
                    bar.update(int(np.sum((batch == 0) | (owners[batch] != owners[batch - 1]))))
                pieces = np.array([found[at] for at in range(len(flat))])
                cuts = np.flatnonzero(np.diff(owners)) + 1
                vectors += [own.mean(axis=0) for own in np.split(pieces, cuts)]
        return np.array(vectors)

    def _rows(self, text: str, span: tuple[int, int] | None) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each piece of a text its tokens, and which of them make its vector."""
        prompt = self.pooling.prompt if self.pooling and span is None else ""
        if self.pooling and self.pooling.lower_case and span is None:
            prompt, text = prompt.lower(), text.lower()
        tokens = self.tokenizer(prompt + text, return_offsets_mapping=True)
        ids, (starts, ends) = tokens["input_ids"], np.reshape(tokens["offset_mapping"], (-1, 2)).T
        if span is None and len(ids) > self.most_tokens:
            pieces = [prompt + piece for piece in self._pieces(text, prompt)]
            each = self.tokenizer(pieces, truncation=True, max_length=self.most_tokens)["input_ids"]
            return [(np.array(ids), np.ones(len(ids), bool)) for ids in each]
        chosen = starts >= 0 if span is None else (ends > span[0]) & (starts < span[1])
        if not chosen.any() or len(ids) > self.most_tokens:
            why = f"It takes up to {self.most_tokens} tokens" if chosen.any() else "It sees no word"
            raise InputError(f"{self.name} cannot encode {text[:60]!r}. {why}.")
        return [(np.array(ids), chosen)]

    def _pieces(self, text: str, prompt: str) -> list[str]:
        """Of about equal length, and cut between words."""
        tokens = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        starts = [start for start, _ in tokens["offset_mapping"]]
        slack = self.most_tokens // 16  # tokens by which a cut may move back to a word's start
        room = max(self.most_tokens - len(self.tokenizer(prompt)["input_ids"]) - slack, 1)
        cuts = []
        for at in np.linspace(0, len(starts), -(-len(starts) // room) + 1, dtype=int)[1:-1]:
            space = text.rfind(" ", starts[max(at - slack, 0)], starts[at] + 1)
            cuts.append(space if space > 0 else starts[at])
        return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]

    def _batches(self, lengths: list[int]) -> Iterator[np.ndarray]:
        """Texts of like length, so that little is spent on padding. The longest come first."""
        budget = _TOKENS_AT_ONCE if self.device == "cpu" else _TOKENS_ON_A_GPU
        order = np.argsort(lengths, kind="stable")[::-1]
        while len(order):
            batch, order = np.split(order, [budget // lengths[order[0]]])
            yield batch

    @torch.inference_mode()
    def _run(self, rows: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
        shape = len(rows), len(rows[0][0])
        ids = np.full(shape, self.tokenizer.pad_token_id or 0, np.int64)
        mask, weights = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
        for line, (own, weight) in enumerate(rows):
            filled = line, slice(len(own))
            ids[filled], mask[filled], weights[filled] = own, 1, weight
        given, seen, shares = (torch.from_numpy(x).to(self.device) for x in (ids, mask, weights))
        states = self.model(input_ids=given, attention_mask=seen).last_hidden_state
        return (self.pooling or weighted_mean)(states, shares).cpu().numpy()
