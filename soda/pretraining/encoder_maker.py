"""Checks what `soda pretrain` was given, keeps its work beside the output, and writes the encoder."""

import shutil
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from soda.errors import SettingError
from soda.files import check_output
from soda.locales.tags import checked_locale, is_english
from soda.model.architecture import Architecture
from soda.model.settings import PRESETS, Settings
from soda.pretraining.corpus import corpus_files, read_corpus
from soda.pretraining.settings import ENGLISH_TEACHER, MULTILINGUAL_TEACHER, PretrainingRecipe
from soda.training.encoder_file import Pretrained, is_encoder_file
from soda.training.folder import CHECKPOINT, claim, discard_if_empty

_READINGS = "readings"


def make_encoder(
    corpus: Sequence[str | Path],
    output: Path,
    *,
    locale: str = "en",
    preset: str = "base",
    teacher: str | None = None,
    assignments: Sequence[str] = (),
    seed: int = 0,
    resume: bool = False,
    cache: Path | None = None,
) -> Pretrained:
    """`cache` keeps the teacher's readings for later runs. Without it, they go once the encoder is written."""
    locale = checked_locale(locale)
    architecture, recipe = _settings(preset, assignments)
    check_output(output, "an encoder", is_encoder_file, inputs=corpus_files(corpus))
    parts = read_corpus(corpus)

    from soda.pretraining.sentence_model import SentenceModel

    sentence_model = SentenceModel(teacher or (ENGLISH_TEACHER if is_english(locale) else MULTILINGUAL_TEACHER))
    work = output.with_name(f"{output.name}.unfinished")
    with claim(work, (CHECKPOINT, _READINGS)):
        # TensorFlow takes seconds to load, so the user's mistakes come first.
        from soda.pretraining.pretrainer import PretrainingJob, pretrain

        readings = cache or work / _READINGS
        readings.mkdir(parents=True, exist_ok=True)
        job = PretrainingJob(parts, sentence_model, architecture, recipe, locale, preset, readings, seed)
        encoder = pretrain(job, work / CHECKPOINT, resume)
        encoder.write(output)
        (work / CHECKPOINT).unlink(missing_ok=True)
        shutil.rmtree(work / _READINGS, ignore_errors=True)
    discard_if_empty(work)
    return encoder


def _settings(preset: str, assignments: Sequence[str]) -> tuple[Settings, PretrainingRecipe]:
    of_network = {each.name for each in fields(Architecture)}
    to_network = [each for each in assignments if each.partition("=")[0].strip() in of_network]
    architecture = PRESETS[preset].changed(to_network)
    if not architecture.word_bits:
        raise SettingError("An encoder needs word_bits above 0: they hold most of what it knows.")
    return architecture, PretrainingRecipe().changed(each for each in assignments if each not in to_network)
