"""From a text's tokens to one vector, as the model's files for sentence-transformers prescribe."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

# Older models have a flag for each mode. Several modes are joined in this order.
_FLAGS = {
    "cls_token": "cls",
    "max_tokens": "max",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean_tokens": "weightedmean",
    "lasttoken": "lasttoken",
}
_ACTIVATIONS = ("Identity", "Tanh", "ReLU", "GELU", "Sigmoid", "SiLU")


def _settings(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


class Pooling:
    """Without such files, the mean of the tokens. What cannot be followed is a ValueError."""

    def __init__(self, folder: Path) -> None:
        listed = _settings(folder / "modules.json")
        modules = [(each["type"].rpartition(".")[2], folder / each["path"]) for each in listed]
        modules = modules or [("Transformer", folder), ("Pooling", folder / "1_Pooling")]
        if modules[-1][0] == "Normalize":  # it changes no cosine
            modules.pop()
        kinds = [kind for kind, _ in modules]
        if kinds[:2] != ["Transformer", "Pooling"] or set(kinds[2:]) - {"Dense"}:
            raise ValueError(f"We cannot follow its modules: {', '.join(kinds)}.")
        if listed and not (modules[1][1] / "config.json").is_file():
            raise ValueError("The settings of its pooling are missing.")
        own = _settings(modules[1][1] / "config.json")
        flagged = [mode for flag, mode in _FLAGS.items() if own.get(f"pooling_mode_{flag}")]
        modes = own.get("pooling_mode") or flagged or "mean"
        self.modes = [modes] if isinstance(modes, str) else modes
        if not set(self.modes) <= set(_FLAGS.values()):
            raise ValueError(f"We cannot follow its pooling: {modes}.")
        self.dense = torch.nn.Sequential(*(_dense(path) for _, path in modules[2:]))

        whole = _settings(folder / "config_sentence_transformers.json")
        self.prompt: str = whole.get("prompts", {}).get(whole.get("default_prompt_name")) or ""
        if self.prompt and not own.get("include_prompt", True):
            raise ValueError("We cannot leave its prompt out of the pooling.")
        reading = _settings(folder / "sentence_bert_config.json")
        self.most_tokens: int | None = reading.get("max_seq_length")
        self.lower_case = bool(reading.get("do_lower_case"))

    def __call__(self, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """`states` is texts × tokens × dimensions, and `mask` is 0 for the padding at the end."""
        return self.dense(torch.cat([_pooled(mode, states, mask) for mode in self.modes], dim=1))


def weighted_mean(states: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    return torch.einsum("bt,btd->bd", weights / weights.sum(dim=1, keepdim=True), states)


def _pooled(mode: str, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    lengths = mask.sum(dim=1, keepdim=True)
    match mode:
        case "cls":
            return states[:, 0]
        case "lasttoken":
            return weighted_mean(states, mask * (mask.cumsum(dim=1) == lengths))
        case "max":
            return states.masked_fill(mask[:, :, None] == 0, -torch.inf).amax(dim=1)
        case "weightedmean":
            return weighted_mean(states, mask * mask.cumsum(dim=1))
    return weighted_mean(states, mask) * (1 if mode == "mean" else lengths.sqrt())


def _dense(folder: Path) -> torch.nn.Module:
    if not (folder / "model.safetensors").is_file():
        raise ValueError(f"The weights of {folder.name} are not in model.safetensors.")
    own = _settings(folder / "config.json")
    activation = own.get("activation_function", "Tanh").rpartition(".")[2]
    on_tokens = own.get("module_input_name", "sentence_embedding") != "sentence_embedding"
    if activation not in _ACTIVATIONS or own.get("use_residual") or on_tokens:
        raise ValueError(f"We cannot follow the settings of {folder.name}.")
    linear = torch.nn.Linear(own["in_features"], own["out_features"], own.get("bias", True))
    torch.nn.ModuleDict({"linear": linear}).load_state_dict(load_file(folder / "model.safetensors"))
    return torch.nn.Sequential(linear, getattr(torch.nn, activation)())
