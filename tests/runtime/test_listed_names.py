"""The app's own names: exact mentions, a recogniser's near misses, and answers that name one."""

from array import array
from pathlib import Path
from random import Random

import pytest

import soda
from soda.core import _native
from soda.data.tags import Labels, SlotLabel
from soda.model.architecture import Architecture
from soda.runtime.manifest import Manifest, Transitions
from soda.runtime.parser import Parser
from soda.training.file_size import lists_that_fit

RELEASED = Path(__file__).parent.parent / "released" / "release-1" / "sample.soda"
SLOTS = (SlotLabel("account", "from"), SlotLabel("account", "to"), SlotLabel("name"), SlotLabel("message"))
INTENTS = {"send": (0, 1, 2, 3), "pay": (0,), "greet": ()}


class Network:
    """Gives the first mention of each text in `tags` its slot, and all else O, by a margin of 8."""

    def __init__(self, tags, intent_scores):
        self.tags, self.intent_scores = tags, intent_scores

    def rows(self, text):
        for _, start, _ in _native.tokenize(text):
            tag = 0
            for words, label in self.tags.items():
                if 0 <= start - text.index(words) < len(words):
                    tag = 1 + 2 * [str(slot) for slot in SLOTS].index(label) + (start > text.index(words))
            yield from (8.0 * (each == tag) for each in range(2 * len(SLOTS) + 1))

    def scores(self, texts):
        return [(array("f", self.rows(text)).tobytes(), array("f", self.intent_scores).tobytes()) for text in texts]


def parser_that_tags(tags, intent_scores=(9, 0, 0), **manifest):
    transitions = Transitions(bytes(4 * (len(SLOTS) + 2) + 2 * len(SLOTS)), 1.0)
    file = Manifest(Labels(tuple(INTENTS), SLOTS, tuple(INTENTS.values())), transitions, **manifest).to_file()
    return Parser(file, lambda _: Network(tags, intent_scores))


def with_ids(parser, slot, names, closed=False):
    return parser.with_values({slot: {name: f"#{name}" for name in names}}, closed=[slot] * closed)


def values(parse):
    return [slot.value for slot in parse.slots]


def heard(said, names, closed=False):
    """The slots of a sentence in which the network has found the name."""
    return with_ids(parser_that_tags({said: "name"}), "name", names, closed).parse(f"@ {said}").slots


ACCOUNTS = ["college fund", "Emma's college fund", "bills account", "fund"]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("text", "tags", "found"),
    [
        ("send it to Emma's college fund", {"college fund": "account:to"}, ["#Emma's college fund"]),
        ("send it to Emma's college fund", {"Emma": "name", "fund": "account:to"}, ["#Emma's college fund"]),
        ("send it to Emmas college fund", {"college fund": "account:to"}, ["#Emma's college fund"]),
        ("send it to the college fund", {"fund": "account:to"}, ["#college fund"]),
        ("send it to my bills account", {}, ["#bills account"]),
        ("send it to my bill account", {"bill": "account:to"}, ["#bills account"]),
        ("send a fund", {}, []),
        ("say my bills account is empty", {"my bills account is empty": "message"}, ["my bills account is empty"]),
    ],
)
def test_the_longest_mention_is_found_but_not_inside_a_message(text, tags, found, closed):
    assert values(with_ids(parser_that_tags(tags), "account", ACCOUNTS, closed).parse(text)) == found


def test_a_listed_name_inside_a_longer_one_is_not_that_one():
    assert [slot.value for slot in heard("Anna Smith", ["Anna"])] == ["Anna Smith"]
    assert not heard("Anna Smith", ["Anna"], closed=True)


def test_the_longest_of_the_models_own_synonyms_wins():
    synonyms = {"account": {"college fund": "general", "Emma's college fund": "emma"}}
    parser = parser_that_tags({"college fund": "account:to"}, synonyms=synonyms)
    assert values(parser.parse("send it to Emma's college fund")) == ["emma"]
    assert values(parser.parse("send it to the college fund")) == ["general"]


def test_values_that_the_training_data_lists_are_found_whole_and_keep_their_text():
    listed = {"account": ACCOUNTS}
    parser = parser_that_tags({"emma": "name", "fund": "account:to"}, listed=listed)
    assert values(parser.parse("send it to emma's college fund")) == ["emma's college fund"]
    assert values(parser_that_tags({}, listed=listed).parse("send a fund to my Bills Account")) == ["Bills Account"]


def test_a_file_holds_only_the_long_values_of_the_lists_that_fit():
    lists = {"account": ACCOUNTS, "name": [f"name {number}" for number in range(400)]}
    assert lists_that_fit(Architecture(kilobytes=100), lists) == {"account": sorted(ACCOUNTS[:3])}


@pytest.mark.parametrize(("lead", "intent"), [(1, "send"), (4, "greet")])
def test_a_name_decides_between_intents_only_if_the_network_doubts(lead, intent):
    parser = with_ids(parser_that_tags({}, (9, 0, 9 + lead)), "name", ["Good Morning Cafe"])
    assert parser.parse("tip good morning cafe").intent == intent
    assert parser.parse("good morning").intent == "greet"


@pytest.mark.parametrize("model", ["sample", RELEASED], ids=["sample", "release-1"])
@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("will you call Anna", ["#Anna"]),
        ("may I call Anna", ["#Anna"]),
        ("will you make a call", []),
        ("call will", ["#Will"]),
        ("call Call", ["#Call"]),
        ("call Jon", ["#John"]),
        ("call anna maria lopez", ["#Anna Maria Lopez"]),
    ],
)
def test_names_that_are_also_words_on_trained_models(model, text, found):
    contacts = ["Will", "May", "Call", "Anna", "John", "Maria Lopez", "Anna Maria Lopez"]
    assert values(with_ids(soda.load(model), "contact", contacts).parse(text)) == found


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("said", "listed", "share"),
    [
        ("star bucks", "Starbucks", 0.9),
        ("Wholefoods", "Whole Foods", 0.9),
        ("Starbuks", "Starbucks", 0.8),
        ("Jon", "John", 0.8),
        ("Sofie", "Sophie", 0.8),
        ("Kris", "Chris", 0.8),
        ("Ann", "Anne", 0.8),
        ("Jenifar", "Jennifer", 0.7),
        ("Strabucks", "Starbucks", 0.7),
        ("Conferance Room 12", "Conference Room 12", 0.7),
        ("Muhammad", "Mohammed", 0.6),
        ("Wolfgang Amadeos Motsart", "Wolfgang Amadeus Mozart", 0.6),
        ("Алексондр", "Александр", 0.7),
        ("Татяна", "Татьяна", 0.8),
        ("Δημίτρης", "Δημήτρης", 0.8),
        ("فاطمه", "فاطمة", 0.8),
        ("すたばっくす", "スターバックス", 0.8),
        ("스타박스", "스타벅스", 0.7),
        ("星巴客咖啡", "星巴克咖啡", 0.7),
    ],
)
def test_a_near_miss_finds_its_entry_with_less_confidence(said, listed, share, closed):
    (near,), (exact,) = heard(said, [listed, "Zebedee"], closed), heard(listed, [listed, "Zebedee"], closed)
    assert (near.text, near.value) == (said, f"#{listed}")
    assert near.confidence == pytest.approx(share * exact.confidence, abs=0.01)


@pytest.mark.parametrize(
    ("said", "listed"),
    [
        ("Joan", ["John", "Don"]),
        ("Dan", ["Don"]),
        ("Dan Richardson", ["Don Richardson"]),
        ("Mason", ["Jason"]),
        ("Marta", ["Maria"]),
        ("Daniela", ["Daniel"]),
        ("Francesca", ["Francesco"]),
        ("Conference Room 13", ["Conference Room 12"]),
        ("Conference Room", ["Conference Room 1"]),
        ("Conference Room B", ["Conference Room A", "Conference Hall"]),
        ("Conference Room K", ["Conference Room C"]),
        ("Rocky III", ["Rocky II"]),
        ("C#", ["C++"]),
        ("第二会议室", ["第三会议室"]),
        ("北京南站", ["北京西站"]),
        ("김민서", ["김민수"]),
        ("Sarra", ["Sara", "Sarah"]),
        ("Kirstan", ["Kirsten", "Kirstin"]),
    ],
)
def test_another_name_or_a_tie_gives_no_entry(said, listed):
    assert [slot.value for slot in heard(said, listed)] == [said]
    assert not heard(said, listed, closed=True)


def test_two_spellings_of_one_value_are_no_tie():
    parser = parser_that_tags({"Sarra": "name"}).with_values({"name": {"Sara": "7", "Sarah": "7"}})
    assert values(parser.parse("ask Sarra")) == ["7"]


def test_any_lost_letter_of_a_long_name_is_found_among_ten_thousand():
    rng = Random(0)
    # No consonant comes twice in a row, where a lost vowel would take a second sound with it.
    syllables = [[consonant + vowel for consonant in group for vowel in "eiu"] for group in ("bdglm", "knrst")]
    names = ["".join(rng.choice(syllables[at % 2]) for at in range(rng.randint(5, 12))) for _ in range(10_000)]
    network = {}
    parser = with_ids(parser_that_tags(network), "name", names)
    right = 0
    for name in names[:500]:
        place = rng.randrange(len(name))
        said = name[:place] + name[place + 1 :]
        network.clear()
        network[said] = "name"
        (found,) = values(parser.parse(f"@ {said}"))
        assert found in (said, f"#{name}")
        right += found != said
    assert right >= 490  # a few have two entries that are as near


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(
    ("text", "role"),
    [("the savings one", "to"), ("my savings account please", "to"), ("from savings", "from"), ("pay savings", "from")],
)
def test_an_answer_gets_the_expected_role_unless_it_says_more(text, role, listed):
    parser = parser_that_tags({"savings": "account:from"}, (0, 9, 0) if "pay" in text else (9, 0, 0))
    parser = parser.with_values({"account": ["savings"]}) if listed else parser
    assert [(slot.text, slot.role) for slot in parser.parse(text, expect="account:to").slots] == [("savings", role)]


def test_a_listed_answer_is_found_whatever_the_network_makes_of_it():
    parser = with_ids(parser_that_tags({}, (0, 0, 9)), "account", ACCOUNTS, closed=True)
    parse = parser.parse("the bills account", expect="account:to")
    assert (parse.intent, [(slot.value, slot.role) for slot in parse.slots]) == ("send", [("#bills account", "to")])
