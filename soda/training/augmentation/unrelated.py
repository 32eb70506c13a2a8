"""Makes up sentences that belong to no intent, so that a model learns to reject without the user's help."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from soda.data.tags import Tagged
from soda.training.augmentation.noise import made_up_word

# How English requests begin and go on, whatever they are about. Each _ takes a random word.
_OPENINGS = (
    "what is|what is the _ of|what is a|what are|what ' s my|what does _|what _ is|what kind of _ is|which _ has|"
    "how do i _|how do you _|how to _|how many _ are in|how much is|how much _ is in|how long does _|how _ is|"
    "how can i _|who is|who _|who was the _ of|where is|where can i _|when is|when did _|when will _|why is|why do _|"
    "is|are|is there|is it _ to _|does _ have|do i have|do you _|did _|can i _|can you _|could you _|should i _|"
    "will _|tell me about|tell me how _|i need|i need to _|i want|i want to _|i would like to _|i am|i have|"
    "please _|help me _|give me|show me|find|get|make|let ' s _|_|_|_|the _ is|my _ is"
).split("|")
_THINGS = "_|_|_ _|the _|the _ _|my _|my _ _|a _|a _ _|some _|this _|your _".split("|")
_LINKS = "of|in|for|to|on|with|from|at|and|about|that _".split("|")
_FUNCTION_WORDS = {word for phrase in (*_OPENINGS, *_THINGS, *_LINKS) for word in phrase.split()} - {
    *("give", "show", "find", "get", "make", "help", "tell")
}

_COMMONEST = 60  # words of another language, which stand in for its function words


def _can_tell(word: str) -> bool:
    """A word of one or two letters tells no topic, but a character of Chinese does."""
    return len(word) > 2 or max(word) >= "\u2e80"


class UnrelatedSentences:
    def __init__(
        self, sentences: Sequence[Tagged], common_words: Sequence[str], unrelated: int, in_english: bool = True
    ) -> None:
        self._unrelated, self._in_english = unrelated, in_english
        self._sentences = [sentence for sentence in sentences if sentence.intent != unrelated]
        intents_of_word = defaultdict(set)
        for sentence in self._sentences:
            for word, tag in zip(sentence.words, sentence.tags or (), strict=False):
                if not tag:
                    intents_of_word[word].add(sentence.intent)
        intent_count = len({sentence.intent for sentence in self._sentences})
        # Words that most intents have tell none of them, in any language.
        self._glue = _FUNCTION_WORDS | {
            word for word, intents in intents_of_word.items() if len(intents) >= max(4, 0.6 * intent_count)
        }
        self._own = sorted({word for sentence in self._sentences for word in sentence.words})
        self._others = [word for word in common_words if _can_tell(word) and word not in intents_of_word]
        known = set(self._own).intersection(common_words) if self._others else set()
        self._foreign = 1 - len(known) / len(self._own)
        self._commonest = common_words[:_COMMONEST]
        self._real = {tuple(sentence.words) for sentence in self._sentences}

    def draw(self, rng: Random) -> Tagged:
        while True:
            (make,) = rng.choices([self._request, self._hollowed, self._salad, self._gibberish], [10, 5, 3, 1])
            words = make(rng)
            if words and tuple(words) not in self._real:
                return Tagged(words, None, self._unrelated)

    def _word(self, rng: Random) -> str:
        if rng.random() < self._foreign**2:
            return made_up_word(rng.choice(self._own), rng.choice(self._own), rng)
        if rng.random() < 0.12:  # a name, or a word too rare to have bits
            return made_up_word(rng.choice(self._others), rng.choice(self._others), rng)
        return self._others[int(len(self._others) * rng.random() ** 2.5)]

    def _request(self, rng: Random) -> list[str]:
        if not self._in_english:
            return self._like_the_language(rng)
        parts = [rng.choice(_OPENINGS), rng.choice(_THINGS)]
        for _ in range(rng.choice([0, 1, 1, 2])):
            parts += rng.choice(_LINKS), rng.choice(_THINGS)
        return [self._word(rng) if word == "_" else word for word in " ".join(parts).split()]

    def _like_the_language(self, rng: Random) -> list[str]:
        """The language's commonest words, with a few that the data lacks between them."""
        glue = self._commonest or sorted(self._glue - _FUNCTION_WORDS)
        length = len(rng.choice(self._sentences).words)
        return [rng.choice(glue) if glue and rng.random() < 0.5 else self._word(rng) for _ in range(length)]

    def _hollowed(self, rng: Random) -> list[str]:
        """A real sentence with other words in the place of all that could tell its intent."""
        words = rng.choice(self._sentences).words
        hollowed = [word if word in self._glue else self._word(rng) for word in words]
        return hollowed if hollowed != words else []

    def _salad(self, rng: Random) -> list[str]:
        return [self._word(rng) for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6, 9]))]

    def _gibberish(self, rng: Random) -> list[str]:
        letters = "abcdefghijklmnopqrstuvwxyz"
        return ["".join(rng.choices(letters, k=rng.randint(2, 8))) for _ in range(rng.randint(1, 4))]
