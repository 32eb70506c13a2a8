"""Lists the ways to say a listed value that is itself a template."""

from itertools import islice

from soda.data.reading.collector import LONGEST_SENTENCE
from soda.data.reading.templates.parts import Blank, Group, Order, Part
from soda.data.reading.vocabulary import Entry

MOST_WORDINGS = 200  # that are kept of one listed value

_Wording = tuple[str, str]  # the words, and what they stand for


def wordings(part: Part, most: int = MOST_WORDINGS) -> list[Entry]:
    """At most one more than `most`, by which the caller knows that some are missing. Blanks give none."""
    known: dict[Group, list[_Wording]] = {}

    def of(part: Part) -> list[_Wording]:
        if isinstance(part, str):
            return [(part, part)]
        if isinstance(part, Blank):
            return []
        if part not in known:
            if part.order is Order.ONE_OF:
                found = list(islice((wording for each in part.parts for wording in of(each)), most + 1))
            else:
                found = [("", "")]
                for each in part.parts:
                    found = _followed_by(found, of(each), most)
            if part.value is not None:
                found = [(words, f" {part.value} ") for words, _ in found]
            known[part] = list(dict.fromkeys(found))
        return known[part]

    tidy = [(" ".join(words.split()), " ".join(meaning.split())) for words, meaning in of(part)]
    entries = [Entry(words, None if meaning in (words, "") else meaning) for words, meaning in tidy if words]
    return list(dict.fromkeys(entries))


def _followed_by(heads: list[_Wording], tails: list[_Wording], most: int) -> list[_Wording]:
    longest = LONGEST_SENTENCE + 1
    joined = (
        ((words + more_words)[:longest], (meaning + more_meaning)[:longest])
        for words, meaning in heads
        for more_words, more_meaning in tails
    )
    return list(islice(joined, most + 1))
