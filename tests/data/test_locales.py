import pytest

from soda.errors import DataError, SettingError
from tests.data.files import FORMATS, lines, sentences, topics


def skill(sample, value):
    intent = {"name": "Water", "samples": [sample], "slots": [{"name": "plant", "type": "Plant"}]}
    return {
        "languageModel": {"intents": [intent], "types": [{"name": "Plant", "values": [{"name": {"value": value}}]}]}
    }


ENGLISH, SPANISH = skill("water {plant}", "roses"), skill("riega {plant}", "rosas")


@pytest.mark.parametrize(
    ("files", "locale"),
    [
        ({"a.csv": "text,intent\nhi,a"}, None),
        ({"a.csv": "text,intent,Language\nhi,a,fr"}, "fr"),
        ({"a.csv": "text,intent,language\nhi,a,Python"}, None),
        ({"a.jsonl": lines({"utt": "hi", "locale": "ja-JP"})}, "ja-JP"),
        ({"a.json": {"language": "pt_br", "intents": {"a": {"utterances": [{"data": [{"text": "oi"}]}]}}}}, "pt-BR"),
        ({"config.yml": "language: de\npipeline: []", "data/nlu.yml": FORMATS["rasa.yml"]}, "de"),
        ({"config.yml": "language: xx\npipeline: []", "data/nlu.yml": FORMATS["rasa.yml"]}, None),
        ({"a.yaml": "language: sr-latn\nintents: {a: {data: [{sentences: [hej]}]}}"}, "sr-Latn"),
        ({"es-MX.json": SPANISH}, "es-MX"),
        ({"en-GB.json": ENGLISH, "en-US.json": ENGLISH}, "en"),
        ({"a.csv": "text,intent,lang\nhi,a,en", "en-GB.json": ENGLISH}, "en-GB"),
    ],
)
def test_the_data_has_the_locale_that_its_files_declare(read, files, locale):
    assert read(files).locale == locale


def test_templates_are_read_one_language_at_a_time(read):
    files = {"en-US.json": ENGLISH, "es-ES.json": SPANISH}
    with pytest.raises(DataError, match=r"mix languages \(en-US, es-ES\).*--locale"):
        read(files)
    dataset = read(files, locale="es")
    assert (sentences(dataset), dataset.locale) == ({"riega [rosas](plant)"}, "es-ES")
    assert topics(dataset) == {"other languages left out"}


def test_written_sentences_may_mix_languages(read):
    files = {"a.csv": "text,intent,lang\nhi,a,en\nhola,a,es"}
    dataset = read(files)
    assert (sentences(dataset), dataset.locale, topics(dataset)) == ({"hi", "hola"}, None, {"languages mixed"})
    assert sentences(read(files, locale="en-US")) == {"hi"}


def test_a_locale_that_nothing_declares_leaves_nothing_out(read):
    dataset = read({"en-US.json": ENGLISH}, locale="de")
    assert (sentences(dataset), topics(dataset)) == ({"water [roses](plant)"}, {"other languages read"})
    with pytest.raises(SettingError, match="BCP 47"):
        read({"en-US.json": ENGLISH}, locale="German")
