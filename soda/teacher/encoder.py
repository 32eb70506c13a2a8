"""Loads a pretrained BERT with KerasHub, to be tuned as a teacher."""

from typing import Any

from soda.extras import needs_extra
from soda.teacher.download import Download
from soda.teacher.wordpieces import Wordpieces


class Encoder:
    """Its small files are checked at once. Its weights are fetched only by `backbone`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._download = Download(name)
        self.config = config = self._download.config
        with self._download.checked():
            self.layers, self.width = int(config["num_hidden_layers"]), int(config["hidden_size"])
            self.wordpieces = Wordpieces(self._download.tokenizer_description, config["max_position_embeddings"])
            if len(self.wordpieces) > config["vocab_size"]:
                raise ValueError("its tokenizer has more wordpieces than its network")

    def backbone(self, dropout: float) -> Any:
        """A keras_hub.models.BertBackbone with the pretrained weights."""
        folder = self._download.folder_with_weights()
        from soda.framework import silenced

        with needs_extra("teacher", "Training a teacher"), silenced():
            from keras_hub.models import BertBackbone
        try:
            return BertBackbone.from_preset(str(folder.resolve()), dropout=dropout)
        except Exception as error:  # those of safetensors have no closer base
            raise self._download.unusable(f"its weights do not load: {error}") from error
