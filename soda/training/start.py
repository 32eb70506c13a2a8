"""Chooses what a model starts from, which is a pretrained encoder wherever one fits, and the settings to go with it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from soda.data.example import Example
from soda.errors import SettingError
from soda.features.tokens import tokenize
from soda.features.word_bits import english_word_bits
from soda.locales.encoders import shipped_encoders
from soda.locales.tags import is_english, language_of
from soda.model.settings import DEFAULT_PRESET, PRESETS, Settings, tuned_from_encoder
from soda.training.encoder_file import Pretrained

NO_ENCODER = "none"
_WITHOUT_ENCODER = "no pretrained encoder"
# Of the words outside slots, the share that is English. Other languages have some English words by chance.
_LEAST_ENGLISH = 0.7
# English that is full of jargon still has its commonest words. In other languages under 0.3 are among them.
_COMMONEST, _LEAST_COMMON = 2000, 0.35
_FEWEST_WORDS_TO_TELL = 20
_MOST_SENTENCES_TO_TELL = 500


@dataclass(frozen=True)
class Start:
    preset: str
    settings: Settings
    encoder: Pretrained | None
    locale: str | None


def choose_start(
    preset: str | None,
    assignments: Sequence[str],
    encoder: str | os.PathLike[str] | None,
    locale: str | None,
    examples: Sequence[Example],
    note: Callable[[str, str], None],
) -> Start:
    """`encoder` is a file, NO_ENCODER, or None for SoDA's own. `note` is told why a model starts from nothing."""
    if preset is not None and preset not in PRESETS:
        raise SettingError(f"There is no preset {preset!r}. There are: {', '.join(PRESETS)}.")
    if encoder is not None and encoder != NO_ENCODER:
        return _from_file(Path(encoder), preset, assignments, locale)
    preset = preset or DEFAULT_PRESET
    settings = PRESETS[preset].changed(assignments)
    if encoder is None and preset != "paper" and (shipped := _shipped(preset, settings, locale, examples, note)):
        return Start(preset, tuned_from_encoder(PRESETS[preset]).changed(assignments), shipped, locale)
    if not is_english(locale):  # the word bits are English
        settings = replace(settings, word_bits=0)
    return Start(preset, settings, None, locale)


def _from_file(path: Path, preset: str | None, assignments: Sequence[str], locale: str | None) -> Start:
    encoder = Pretrained.read(path)
    if locale and language_of(locale) != language_of(encoder.locale):
        raise SettingError(f"{path}: This encoder is for {encoder.locale}, and the model is for {locale}.")
    if preset not in (None, encoder.preset) or encoder.preset not in PRESETS:
        raise SettingError(f"{path}: This encoder is for the preset {encoder.preset}. Leave out --preset {preset}.")
    own = replace(PRESETS[encoder.preset], **asdict(encoder.shape))
    own = replace(own, kilobytes=encoder.about.get("kilobytes", own.kilobytes))
    settings = tuned_from_encoder(own).changed(assignments)
    if changed := _differences(settings, encoder):
        raise SettingError(f"{path}: This encoder has {changed}. Leave that as it is, or pretrain with the same --set.")
    return Start(encoder.preset, settings, encoder, locale or encoder.locale)


def _shipped(
    preset: str, settings: Settings, locale: str | None, examples: Sequence[Example], note: Callable[[str, str], None]
) -> Pretrained | None:
    language, shipped = language_of(locale), shipped_encoders()
    if locale is None and (advice := locale_advice(examples)):
        note(_WITHOUT_ENCODER, advice)
        return None
    if (language, preset) not in shipped:
        other = f"use --preset {DEFAULT_PRESET}, or " * ((language, DEFAULT_PRESET) in shipped)
        cure = f"For better accuracy from few sentences, {other}make one with 'soda pretrain'."
        note(_WITHOUT_ENCODER, f"SoDA has no {preset} encoder for {language}. {cure}")
        return None
    encoder = Pretrained.read(shipped[language, preset])
    if changed := _differences(settings, encoder):
        cure = "'soda pretrain' with the same --set makes one that fits."
        note(_WITHOUT_ENCODER, f"The {preset} encoder has {changed}, so the model starts from nothing. {cure}")
        return None
    return encoder


def _differences(settings: Settings, encoder: Pretrained) -> str:
    """The encoder's own values, of the settings that differ."""
    own = asdict(encoder.shape)
    return ", ".join(f"{name}={value}" for name, value in own.items() if getattr(settings, name) != value)


def locale_advice(examples: Sequence[Example]) -> str | None:
    """For text that is plainly not English."""
    words = [
        token.word
        for example in examples[:: len(examples) // _MOST_SENTENCES_TO_TELL + 1]
        for token in tokenize(example.text)
        if token.word[0].isalpha() and not any(span.start <= token.start < span.end for span in example.slots)
    ]

    def share_in(entries: Sequence[str]) -> float:
        return sum(map(set(entries).__contains__, words)) / len(words)

    english = english_word_bits()
    if not words or share_in(english.entries) >= _LEAST_ENGLISH:
        return None
    if share_in(english.common_words[:_COMMONEST]) >= _LEAST_COMMON:
        return None
    if len(words) < _FEWEST_WORDS_TO_TELL and all(map(str.isascii, words)):
        return None
    others = {language: path for (language, _), path in shipped_encoders().items() if language != "en"}
    shares = {language: share_in(Pretrained.read(path).words.entries) for language, path in others.items()}
    likeliest = max(shares, key=shares.__getitem__, default=None)
    if likeliest and shares[likeliest] >= _LEAST_ENGLISH:
        return f"The sentences are not English. If they are {likeliest}, add --locale {likeliest} for better accuracy."
    return "The sentences do not look English. Name their language with --locale, as in --locale it-IT or --locale en."
