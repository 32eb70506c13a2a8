"""LUIS and CLU."""

from tests.data.files import marked, sentences, topics

AIRPORTS = {"name": "Airport", "subLists": [{"canonicalForm": "New York", "list": ["jfk"]}]}


def app(*utterances, version="7.0.0", **fields):
    rows = [{"text": text, "intent": "go", "entities": labels} for text, *labels in utterances]
    return {"app.json": {"luis_schema_version": version, "culture": "en-us", "utterances": rows, **fields}}


def label(name, first, last, *children, **fields):
    return {"entity": name, "startPos": first, "endPos": last, "children": children, **fields}


def test_luis_positions_include_the_end_and_count_an_emoji_as_two(read):
    dataset = read(app(("🙂 to Oslo now", label("city", 6, 9, role="to")), ("to Ulm", label("place::from", 3, 5))))
    assert sentences(dataset) == {"🙂 to [Oslo](city:to) now", "to [Ulm](place:from)"}
    assert dataset.locale == "en-US"


def test_the_first_luis_schema_counts_words(read):
    dataset = read(app(("hi, fly to new york", label("city", 4, 5)), version="1.3.0"))
    assert sentences(dataset) == {"hi, fly to [new york](city)"}


def test_the_innermost_labels_are_kept_and_a_child_of_two_parents_gets_a_role(read):
    city = {"name": "city", "features": [{"modelName": "Airport"}, {"modelName": "number"}]}
    seats = {"name": "seats", "features": [{"modelName": "number", "isRequired": True}]}
    labels = label("From", 0, 7, label("city", 5, 7)), label("To", 9, 17, label("city", 12, 15), label("seats", 17, 17))
    entities = [{"name": "From", "children": [city]}, {"name": "To", "children": [city, seats]}]
    fields = {"entities": entities, "closedLists": [AIRPORTS], "prebuiltEntities": [{"name": "number"}]}
    dataset = read(app(("from jfk to Oslo 2", *labels), **fields))
    assert sentences(dataset) == {"from [jfk](city:From) to [Oslo](city:To) [2](seats)"}
    assert (dataset.kinds, dataset.synonyms["city"]["jfk"]) == ({"seats": "number"}, "New York")


def test_a_composite_takes_the_list_of_its_only_child(read):
    composites = [{"name": "To", "children": ["Airport"]}]
    dataset = read(app(("to Oslo", label("To", 3, 6)), composites=composites, closedLists=[AIRPORTS]))
    assert dataset.values == {"To": ["New York", "jfk"]}


def test_a_list_that_nothing_labels_is_labelled_where_it_stands_and_a_prebuilt_is_named(read):
    files = app(("to new york or JFK",), ("jfkx",), closedLists=[AIRPORTS], prebuiltEntities=[{"name": "number"}])
    dataset = read(files)
    assert sentences(dataset) == {"to [new york](Airport) or [JFK](Airport)", "jfkx"}
    assert topics(dataset) == {"slots labelled from a list", "entities that the sentences do not label"}


def test_luis_patterns_are_templates(read):
    patterns = [{"pattern": "^(fly|go)to[the]{Airport:to} \\(now\\)[?]", "intent": "go"}] * 2
    files = app(patterns=patterns, closedLists=[{"name": "Airport", "subLists": [{"canonicalForm": "Ulm"}]}])
    drawn = set().union(*(sentences(read(files, seed=seed)) for seed in range(12)))
    assert drawn == {
        f"{verb} to {the}[Ulm](Airport:to) (now){end}"
        for verb in ("fly", "go")
        for the in ("", "the ")
        for end in ("", "?")
    }


def test_bare_lists_of_utterances_are_read(read):
    batch = [
        {"text": "hi", "intent": "a", "entities": []},
        {"text": "Ulm", "intent": "a", "entities": [label("x", 0, 2)]},
    ]
    upload = [{"text": "Ulm", "intent": "a", "entities": [{"category": "x", "offset": 0, "length": 3}]}]
    assert sentences(read({"luis.json": batch})) == {"hi", "[Ulm](x)"}
    assert sentences(read({"clu.json": upload})) == {"[Ulm](x)"}


def test_a_clu_project_gives_splits_lists_and_kinds_in_one_language(read):
    synonyms = [{"language": "en-us", "values": ["big"]}, {"language": "de", "values": ["groß"]}]
    entities = [
        {"category": "size", "list": {"sublists": [{"listKey": "L", "synonyms": synonyms}]}},
        {"category": "count", "prebuilts": [{"category": "Quantity.Number"}], "list": None},
    ]
    count = {"category": "count", "offset": 3, "length": 3}
    utterances = [
        {"text": "🍕 two big", "language": "en-us", "intent": "order", "entities": [count], "dataset": "Train"},
        {"text": "pizza", "language": "en-us", "intent": "order", "dataset": "Test"},
        {"text": "bitte groß", "language": "de", "intent": "order", "dataset": "Train"},
    ]
    project = {"metadata": {"language": "en-us"}, "assets": {"entities": entities, "utterances": utterances}}
    dataset = read({"a.json": project})
    assert {split: marked(examples) for split, examples in dataset.splits.items()} == {
        "train": [("🍕 [two](count) [big](size)", "order")],
        "test": [("pizza", "order")],
    }
    assert (dataset.kinds, dataset.synonyms, dataset.locale) == ({"count": "number"}, {"size": {"big": "L"}}, "en-US")
    assert sentences(read({"a.json": project}, locale="de")) == {"bitte [groß](size)"}
