from tests.data.files import marked, noted

NLU = """version: "3.1"
nlu:
- intent: book
  metadata: {sentiment: neutral}
  examples:
  - text: |
      to [NYC]{"entity": "city", "role": "to", "value": "New York"} on [Monday](day:1)
    metadata: {source: chat}
  - text: |
      a [big][{"entity": "size", "group": "1"}, {"entity": "mood"}] one
- intent: yes
  examples: |
    - 007
    no dash
    - see [this] (later)
- synonym: New York
  examples: |
    - the big apple
- lookup: cities
  examples: |
    - Oslo
- lookup: planets
  examples: |
    - Mars
- regex: zip
  examples: |
    - [0-9]{5}
"""


def test_all_of_rasas_yaml_is_read_or_reported(read):
    dataset = read({"nlu.yml": NLU})
    assert marked(dataset.unsplit) == [
        ("to [NYC](city:to=New York) on [Monday](day=1)", "book"),
        ("a [big](size) one", "book"),
        ("007", "yes"),
        ("see [this] (later)", "yes"),
    ]
    assert dataset.values == {"city": ["Oslo", "the big apple"]}
    assert dataset.synonyms == {"city": {"the big apple": "New York", "NYC": "New York"}, "day": {"Monday": "1"}}
    assert noted(dataset) == [
        ("fields left out", 4),
        ("groups left out", 10),
        ("overlapping slots left out", 10),
        ("lines left out", 14),
        ("marks read as plain text", 15),
        ("regexes left out", 25),
        ("value lists left out", 22),
    ]


def test_a_lookup_of_another_name_is_matched_by_its_values(read):
    text = "## intent:a\n- to [Oslo](place) or [Rome](place) by [bus](way)\n## lookup:towns\n- oslo\n- Rome\n- Bern\n"
    dataset = read({"nlu.md": text})
    assert dataset.values == {"place": ["oslo", "Rome", "Bern"]}
    assert noted(dataset) == [("value lists matched by their values", 3)]


def test_a_lookup_file_is_read_only_from_among_the_data(read, tmp_path_factory):
    private = tmp_path_factory.mktemp("elsewhere") / "private.txt"
    private.write_text("secret\n")
    paths = f"data/cities.txt\n{private}\n../{private.parent.name}/private.txt"
    text = f"## intent:a\n- to [Oslo](city)\n## lookup:city\n{paths}"
    dataset = read({"data/nlu.md": text, "data/cities.txt": "Bern\nRome\n"})
    assert dataset.values == {"city": ["Bern", "Rome"]}
    assert noted(dataset) == [("value lists left out", 5), ("value lists left out", 6)]


def test_a_whole_project_is_read_and_its_unlabelled_entities_are_named(read):
    dataset = read(
        {
            "config.yml": "pipeline:\n- name: DucklingEntityExtractor\n  dimensions: [time, number]\n"
            "- name: SpacyEntityExtractor\n  dimensions: [PERSON]\n- name: RegexEntityExtractor\n",
            "domain.yml": "intents: [speed]\nentities:\n- number\n- zip: {influence_conversation: false}\n",
            "endpoints.yml": "nlu:\n  url: ${NLU}\n",
            "data/speed_test.yml": "nlu:\n- intent: speed\n  examples: |\n    - test [3](number) times\n",
            "data/greet.yml": "nlu:\n- intent: greet\n  examples: |\n    - hi\n",
            "data/stories.yml": "stories:\n- story: a\n  steps: [{intent: greet}]\n",
            "results/errors.json": [{"text": "wrong", "intent": "greet"}],
        }
    )
    assert marked(dataset.unsplit) == [("hi", "greet"), ("test [3](number) times", "speed")]
    said = "\n".join(map(str, dataset.notes))
    assert "config.yml:2: 'time' came from Duckling" in said
    assert "config.yml:4: 'PERSON' came from spaCy" in said
    assert "RegexEntityExtractor" in said
    assert "domain.yml:4: 'zip' is in the domain" in said
    assert "errors.json: It is outside" in said
    assert "'number'" not in said
