"""Finds a pretrained BERT's files, on the Hugging Face Hub or in a folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from soda.errors import ModelError
from soda.extras import needs_extra

with needs_extra("teacher", "Learning from a pretrained BERT"):
    import huggingface_hub
    import safetensors.numpy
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


class Download:
    """Its small files are checked at once. Its weights are fetched only when they are asked for."""

    def __init__(self, name: str) -> None:
        self.name = name
        folder = self._fetch(_TEXT_FILES)
        with self.checked():
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            self._check_config()
            self.tokenizer_description = _tokenizer_description(folder)

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Turns what goes wrong in reading its files into one error."""
        try:
            yield
        except FileNotFoundError as error:
            raise self.unusable(f"it has no {Path(error.filename).name}") from error
        except KeyError as error:
            raise self.unusable(f"its config.json or its weights have no {error}") from error
        except (ValueError, TypeError, AttributeError, safetensors.SafetensorError) as error:
            raise self.unusable(str(error)) from error

    def tokenizer(self) -> Any:
        with self.checked():
            tokenizer = tokenizers.Tokenizer.from_str(self.tokenizer_description)
            tokenizer.padding = tokenizer.truncation = None
            return tokenizer.compile()

    def folder_with_weights(self) -> Path:
        folder = self._fetch(_TEXT_FILES + _WEIGHT_FILES)
        if not any(folder.glob("model*.safetensors")):
            raise self.unusable("it has no model.safetensors; weights in a pickle are not loaded")
        return folder

    def weights(self) -> dict[str, Any]:
        """As float32, by names such as "embeddings.LayerNorm.bias"."""
        with self.checked():
            return {
                name.removeprefix("bert."): values.astype("float32", copy=False)
                for file in self.folder_with_weights().glob("model*.safetensors")
                for name, values in safetensors.numpy.load_file(file).items()
            }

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

    def unusable(self, cause: str) -> ModelError:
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
