"""Finds a pretrained BERT, on the Hugging Face Hub or in a folder, and loads it with KerasHub."""

import json
from pathlib import Path
from typing import Any

from soda.errors import ModelError
from soda.extras import needs_extra
from soda.teacher.wordpieces import Wordpieces

with needs_extra("teacher", "Training a teacher"):
    import huggingface_hub
    import tokenizers
    from tqdm.auto import tqdm

_TEXT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt"]
_WEIGHT_FILES = ["model.safetensors", "model.safetensors.index.json", "model-*.safetensors"]
# KerasHub reads none of these from the configuration, and would quietly build another network.
_ASSUMED = {"hidden_act": ("gelu", "gelu_new"), "position_embedding_type": ("absolute",)}


class _Bar(tqdm):  # type: ignore[type-arg]
    """Shows a download only if it takes a while, and so nothing for files that are in the cache."""

    def __init__(self, *arguments: Any, name: str = "", **options: Any) -> None:
        # The Hub's client makes three bars, of which one is enough.
        hidden = "Downloading" not in options.get("desc", "")
        options.update(delay=2, disable=hidden, leave=False)
        super().__init__(*arguments, **options)

    def refresh(self, *arguments: Any, **options: Any) -> None:
        if not self.disable and self.n:  # a forced refresh ignores the delay
            super().refresh(*arguments, **options)


class Encoder:
    """Its small files are checked at once. Its weights are fetched only by `backbone`."""

    def __init__(self, name: str) -> None:
        self.name = name
        folder = self._fetch(_TEXT_FILES)
        try:
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            self._check_config()
            self.layers, self.width = int(self.config["num_hidden_layers"]), int(self.config["hidden_size"])
            self.wordpieces = Wordpieces(_tokenizer_description(folder), self.config["max_position_embeddings"])
            if len(self.wordpieces) > self.config["vocab_size"]:
                raise ValueError("its tokenizer has more wordpieces than its network")
        except FileNotFoundError as error:
            raise self._unusable(f"it has no {Path(error.filename).name}") from error
        except KeyError as error:
            raise self._unusable(f"its config.json has no {error}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise self._unusable(str(error)) from error

    def backbone(self, dropout: float) -> Any:
        """A keras_hub.models.BertBackbone with the pretrained weights."""
        folder = self._fetch(_TEXT_FILES + _WEIGHT_FILES)
        if not any(folder.glob("model*.safetensors")):
            raise self._unusable("it has no model.safetensors; weights in a pickle are not loaded")
        from soda.framework import silenced

        with needs_extra("teacher", "Training a teacher"), silenced():
            from keras_hub.models import BertBackbone
        try:
            return BertBackbone.from_preset(str(folder.resolve()), dropout=dropout)
        except Exception as error:  # those of safetensors have no closer base
            raise self._unusable(f"its weights do not load: {error}") from error

    def _check_config(self) -> None:
        if self.config.get("model_type") != "bert" or "registered_name" in self.config:
            raise ValueError(f"its model_type is {self.config.get('model_type')!r}")
        for key, known in _ASSUMED.items():
            if self.config.get(key, known[0]) not in known:
                raise ValueError(f"its {key} is {self.config[key]!r}")

    def _fetch(self, files: list[str]) -> Path:
        if Path(self.name).is_dir():
            return Path(self.name)
        try:
            return Path(huggingface_hub.snapshot_download(self.name, allow_patterns=files, tqdm_class=_Bar))
        except Exception as error:  # the Hub's, the network's and the name's errors share no base
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            raise ModelError(
                f"The encoder {self.name!r} is not a folder, and the Hugging Face Hub did not give it ({cause}). "
                "Check the name and the connection."
            ) from error

    def _unusable(self, cause: str) -> ModelError:
        return ModelError(
            f"The encoder {self.name!r} cannot be used: {cause}. "
            "Give a BERT in Hugging Face's layout, such as sentence-transformers/all-MiniLM-L6-v2."
        )


def _tokenizer_description(folder: Path) -> str:
    """The text of tokenizer.json. Older encoders have only the vocab.txt from which it is made."""
    if (folder / "tokenizer.json").exists() or not (folder / "vocab.txt").exists():
        return (folder / "tokenizer.json").read_text("utf-8")
    lines = (folder / "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n")
    vocabulary = {piece: index for index, piece in enumerate(lines)}
    options = folder / "tokenizer_config.json"
    lowercase = json.loads(options.read_bytes()).get("do_lower_case", True) if options.exists() else True
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = tokenizers.normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    return tokenizer.to_str()
