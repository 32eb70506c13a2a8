"""Changes words as real input does: unseen names, other words for the same thing, typing slips and emoji."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from soda.data.tags import Tagged

_EMOJI = "🙂😀😂👍🙏🎉❤✨🔥👨👩👧👦"


def mistype(word: str, rng: Random) -> str:
    """Drops, doubles, swaps or changes one letter."""
    at, other = rng.randrange(len(word)), chr(rng.randint(97, 122)) if word.isascii() else rng.choice(word)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return (
        before + rng.choice(["", letter * 2, other, letter + other]) + after
        if rng.random() < 0.8
        else (before + after[:1] + letter + after[1:])
    )


@dataclass(frozen=True)
class Noise:
    novel: Sequence[float]  # for each tag, the chance that its word becomes one that training does not have
    similar: float  # the chance that any other word becomes a similar one
    typos: float
    similar_words: Mapping[str, Sequence[str]]
    words: Sequence[str]  # of the training sentences

    def __call__(self, sentence: Tagged, rng: Random) -> Tagged:
        words, tags = list(sentence.words), sentence.tags or [0] * len(sentence.words)
        for index, (word, tag) in enumerate(zip(words, tags, strict=True)):
            luck = rng.random()
            if (luck := luck - self.novel[tag]) < 0:
                words[index] = self._novel(word, rng)
            elif (luck := luck - self.similar) < 0:
                words[index] = rng.choice(self.similar_words.get(word, [word])[:5])
            elif luck < self.typos and len(word) > 2 and not word.isdigit():
                words[index] = mistype(word, rng)
        if self.typos and rng.random() < 0.03:
            emoji = rng.choices(_EMOJI, k=rng.choice([1, 1, 2, 4]))
            at = rng.choice([0, len(words), *(index for index, tag in enumerate(tags) if tag % 2)])
            words[at:at], tags = emoji, [*tags[:at], *[0] * len(emoji), *tags[at:]]
        return Tagged(words, sentence.tags and tags, sentence.intent)

    def _novel(self, word: str, rng: Random) -> str:
        if word.isdigit():
            return str(rng.randrange(10 ** len(word)))
        if not word.isalpha():
            return word
        if word in self.similar_words and rng.random() < 0.75:
            return rng.choice(self.similar_words[word])
        return made_up_word(word, rng.choice(self.words), rng)


def made_up_word(first: str, second: str, rng: Random) -> str:
    """The start of one word and the end of another, which looks like their language."""
    if len(first) == 1:  # as in scripts whose tokens are single characters
        return second
    return first[: rng.randint(1, len(first) - 1)] + second[rng.randrange(len(second)) :]
