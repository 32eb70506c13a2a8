"""Real files. Their sentences and slots are counted a second way, by patterns that the readers do not use."""

import re

import pytest

from soda.data.reading import read_dataset

_RASA_MARK = r"\](\([\w-]+(:[^)]*)?\)|\{\s*\")"
_JSON_TEXT, _JSON_ENTITY, _JSON_DATA = (
    r'"text"\s*:',
    r'"entity"\s*:',
    r'"data"\s*:\s*\[\s*\{\s*"(text|entity|slot_name)',
)


def _intent_sections(text):
    sections = re.split(r"(?m)^\s*(?:- |## )(?=(?:intent|synonym|regex|lookup):)|^responses:", text)
    return "\n".join(section for section in sections if section.startswith("intent:"))


def _utterances(text):
    return "".join(re.findall(r"utterances: *\n((?:  - .*\n)+)", text))


def _blocks(text):
    return re.sub(r"(?m)^-DOCSTART-.*", "", text)


# The pattern of a slot's first word in IOB1: an I- tag that does not follow the same one.
_IOB1 = r"(?m)( I-\w+)$(?:\n.*\1$)*"
COUNTED = {
    "rasa_yaml/*.yml": (_intent_sections, r"(?m)^ +- \S", _RASA_MARK),
    "rasa_yaml/ticket-bot/nlu.yml": (_intent_sections, r"(?m)^ +- \S", _RASA_MARK),
    "rasa_md/*": (_intent_sections, r"(?m)^- \S", _RASA_MARK),
    "rasa_json/*": (str, _JSON_TEXT, _JSON_ENTITY),
    "snips_json/*": (str, _JSON_DATA, _JSON_ENTITY),
    "snips_benchmark_2017/*": (str, _JSON_DATA, _JSON_ENTITY),
    "snips_yaml/*": (_utterances, r"(?m)^  - ", r"\]\("),
    "conll/*": (_blocks, r"(?:\S.*\n?)+", _IOB1),
    "xsid/*": (str, r"# intent =", r"(?m)\tB-\S+$"),
    "massive_native/*": (str, r'"annot_utt"', r"\[\w+ : "),
    "../massive/*.jsonl": (str, r'"annot_utt"', r"\[\w+ : "),
    "doccano/*": (str, _JSON_TEXT, r"\[\d+, ?\d+,"),
    "csv/*": (lambda text: text.split("\n", 1)[1], r"(?m),[\w?]+$", "$^."),
    "../clinc150/*.json": (str, r'\[\s*"', "$^."),
}


@pytest.fixture
def formats(public_data):
    if not (public_data / "formats" / "rasa_yaml").is_dir():
        pytest.skip("The public data lacks the samples of other tools' formats")
    return public_data / "formats"


@pytest.mark.parametrize("pattern", COUNTED)
def test_a_real_file_gives_every_sentence_and_slot(formats, pattern):
    cut, sentence, slot = COUNTED[pattern]
    paths = list(formats.glob(pattern))
    assert paths
    for path in paths:
        text = cut(path.read_text(encoding="utf-8"))
        examples = read_dataset([path]).everything()
        found = len(examples), sum(len(example.slots) for example in examples)
        assert found == (len(re.findall(sentence, text)), len(re.findall(slot, text))), path


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("atis", (4478, 500, 893)), ("snips", (13084, 700, 700)), ("clinc150", (15100, 3100, 5500))],
)
def test_the_benchmarks_have_their_published_sizes(public_data, name, sizes):
    assert tuple(map(len, read_dataset([public_data / name]).splits.values())) == sizes


def test_a_dialogflow_agent_is_the_same_as_a_folder_and_as_a_zip(formats):
    folder, packed = (read_dataset([formats / "dialogflow_es" / name]) for name in ("bike-shop", "BikeShopAgent.zip"))
    text = "".join(path.read_text() for path in formats.glob("dialogflow_es/bike-shop/intents/*_usersays_*"))
    assert folder.unsplit == packed.unsplit
    assert len(folder.unsplit) == text.count('"isTemplate"')
    assert sum(len(example.slots) for example in folder.unsplit) == text.count('"alias"')
    assert folder.kinds == {"date": "date", "time": "time"}
    assert folder.synonyms["AppointmentType"]["flat tire"] == "fix"


def test_every_alexa_sample_is_a_template(formats):
    text = (formats / "alexa" / "asknavidrome.json").read_text()
    samples = re.findall(r'"[^"]+"', "".join(re.findall(r'"samples": \[([^\]]*)\]', text)))
    assert len({example.template for example in read_dataset([formats / "alexa"]).unsplit}) == len(samples)


def test_home_assistant_gives_its_templates_to_train_and_its_tests_to_test(formats):
    def listed(folder):
        text = "".join(path.read_text() + "\n" for path in (formats / "home_assistant" / folder).rglob("*.yaml"))
        blocks = re.findall(r"(?m)^( *)- sentences:\n((?:\1   .*\n|\n)+)", text)
        return [line.strip() for _, block in blocks for line in re.findall(r"(?m)^ *- .*", block)]

    dataset = read_dataset([formats / "home_assistant"])
    assert len({example.template for example in dataset.splits["train"]}) == len(set(listed("sentences")))
    assert len(dataset.splits["test"]) == len(listed("tests"))
    assert dataset.kinds["brightness"] == "percent"


def test_a_lookup_in_another_file_and_a_role_with_a_stray_space_are_understood(formats):
    dataset = read_dataset([formats / "rasa_yaml" / "ticket-bot"])
    assert "Hong Kong" in dataset.values["city"]
    assert {span.role for each in dataset.unsplit for span in each.slots if span.name == "city"} <= {
        None,
        "departure",
        "destination",
    }
