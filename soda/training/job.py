"""What is to be trained: the data, the settings, and the knowledge that the model starts from."""

from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from soda.data.dataset import Dataset
from soda.features.word_bits import english_word_bits
from soda.features.word_codes import NO_WORDS, WordCodes
from soda.locales.tags import is_english
from soda.model.settings import Settings
from soda.training.encoder_file import Pretrained
from soda.training.trained import Trained

if TYPE_CHECKING:  # it imports TensorFlow
    from soda.training.distillation import Teaching


@dataclass(frozen=True)
class Job:
    dataset: Dataset
    settings: Settings
    preset: str
    seed: int = 0
    quiet: bool = False
    teaching: "Teaching | None" = None
    encoder: Pretrained | None = None
    locale: str | None = None
    earlier: Trained | None = None  # the model to go on from

    @property
    def word_codes(self) -> WordCodes:
        """A model holds only words of its own language."""
        if self.encoder:
            return self.encoder.words
        return english_word_bits() if is_english(self.locale) else NO_WORDS

    def digest(self) -> str:
        """Of all that decides the result, and not of where the files lie."""
        data = self.dataset
        examples = [
            (each.text, each.intent, each.slots) for each in data.examples("train") + data.splits.get("valid", [])
        ]
        teaching = self.teaching and (self.teaching.teacher.fingerprint, self.teaching.unlabeled)
        start = self.encoder and self.encoder.fingerprint, self.locale
        facts = examples, data.values, data.synonyms, data.kinds, data.prefer, self.settings, self.seed, teaching, start
        by_model = [each.model_labelled for each in data.examples("train")]
        return sha256(ascii((facts, data.functions, by_model)).encode()).hexdigest()
