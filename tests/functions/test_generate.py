"""`soda data generate --prompts`, and the checks on a reply."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import soda
from soda.data.reading import read_dataset
from tests.commands import run_soda
from tests.functions.scripted import function, row

LIGHTS = function(
    "lights",
    room={"enum": ["kitchen", "living_room"]},
    on={"type": "boolean"},
    level={"type": "integer", "enum": [1, 2, 3]},
    scene={"type": "string", "description": "A mood of the user's own"},
)
TIMER = function("timer", minutes={"type": "integer"})


def generate(folder, replies, data=(LIGHTS, TIMER), output="out.yml", **settings):
    arguments = {"data": list(data), "output": folder / output, "prompts": folder / "prompts", "per_intent": 40}
    if not (folder / "prompts").exists():
        assert soda.generate(**arguments | settings).path is None
    for name, reply in replies.items():
        (folder / "prompts" / f"{name}-1.reply.txt").write_bytes(reply.encode() if isinstance(reply, str) else reply)
    return soda.generate(**arguments | settings)


def test_the_command_writes_prompts_and_then_reads_the_replies(tmp_path):
    (tmp_path / "tools.json").write_text(json.dumps([LIGHTS, TIMER]))
    command = ["data", "generate", "tools.json", "-o", "out.yml", "--prompts", "p", "--per-intent=8", "--locale=de_de"]
    assert "Prompts without a reply in p: 3" in run_soda(*command, cwd=tmp_path).stdout
    assert not (tmp_path / "out.yml").exists()
    prompt = (tmp_path / "p/lights-1.prompt.txt").read_text()
    for wanted in ("Write 8 ", "de-DE", "kitchen, living_room", "A mood of the user's own", "timer", "recogniser"):
        assert wanted in prompt
    assert "negated" in (tmp_path / "p/out_of_scope-1.prompt.txt").read_text()

    (tmp_path / "p/lights-1.reply.txt").write_text("- Licht [aus](on~false)\n- [x](colour)\x1b[31m\n", encoding="utf-8")
    (tmp_path / "p/timer.txt").write_text("- misnamed")
    done = run_soda(*command, cwd=tmp_path)
    assert "Wrote 1 model-labelled sentences to out.yml. Dropped: 1.\nPrompts without a reply in p: 2" in done.stdout
    assert "timer.txt: It is not read" in done.stderr
    assert "\x1b" not in done.stderr
    assert (tmp_path / "out.yml").read_text().startswith("# Model-labelled")
    (tmp_path / "p/timer.txt").unlink()
    whole_folder = read_dataset([tmp_path])
    assert (whole_folder.locale, len(whole_folder.everything())) == ("de-DE", 1)
    assert "files left out" not in [note.topic for note in whole_folder.notes]


@pytest.mark.parametrize("output", ["out.yml", "out.jsonl"])
def test_marks_come_back_as_the_function_needs_them(output, tmp_path):
    reply = "- [lounge](room=living_room) [dark](on~False)\n- [Living Room](room) at [two](level), [max](level=3)\n"
    reply += "- where I [cook](room~kitchen): [cosy](scene=SCENE_7) #1"
    generate(tmp_path, {"lights": reply, "out_of_scope": "- don't light the [kitchen](room)"}, output=output)
    (tmp_path / "tools.json").write_text(json.dumps([LIGHTS]))
    examples = read_dataset([tmp_path / "tools.json", tmp_path / output]).everything()
    assert all(example.model_labelled for example in examples)
    assert [(each.intent, [(span.label, span.value) for span in each.slots]) for each in examples] == [
        ("lights", [("room", "living_room"), ("on:false", None)]),
        ("lights", [("room", None), ("level", None), ("level", "3")]),
        ("lights", [("room:kitchen", None), ("scene", None)]),
        ("out_of_scope", []),
    ]
    assert generate(tmp_path, {}, output=output).examples  # and its own output may be replaced


LINES = [f"lights {word}" for word in ("now", "please", "there", "again", "too")]


@pytest.mark.parametrize(
    "reply",
    [
        "Here you are:\n```text\n" + "\n".join(f"- {line}" for line in LINES) + "\n```\n- Want more?",
        "<think>\n- hmm\n</think>\n" + "\n".join(f"{number}. {line}" for number, line in enumerate(LINES, 1)),
        "\ufeff" + "\r\n\r\n".join(f'* "{line}"' for line in LINES),
        "Here are five sentences:\n" + "\n".join(LINES),
        "```\n" + "\n".join(f"-   {line}\t" for line in LINES),
    ],
)
def test_a_reply_is_read_however_it_was_laid_out(reply, tmp_path):
    assert [example.text for example in generate(tmp_path, {"lights": reply}).examples] == LINES


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("dim the [kitchen](ro", "malformed"),
        ("dim the kitchen(room)", "malformed"),
        ("dim the [[kitchen](room)](scene)", "malformed"),
        ("dim the {room}", "malformed"),
        ("dim the [cos](scene)y", "malformed"),
        ("dim [ ](scene)", "malformed"),
        ("dim \u202ethe lights", "malformed"),
        ("?!", "malformed"),
        ("dim " * 1000, "malformed"),
        ("dim for [5](minutes)", "unknown labels"),
        ("dim it [cosy](scene:to)", "unknown labels"),
        ("dim the [garage](room)", "outside a closed list"),
        ("dim the [garage](room=garage)", "outside a closed list"),
        ("dim the [kitchen](room=living_room)", "outside a closed list"),
        ("dim to [four](level)", "outside a closed list"),
        ("[dim](on~maybe)", "outside a closed list"),
        ("Lights  now!", "repeats"),
        ("MY OWN", "repeats"),
    ],
)
def test_a_bad_line_is_dropped_and_counted(line, topic, tmp_path):
    generated = generate(tmp_path, {"lights": f"- lights now\n- {line}"}, [LIGHTS, row("my own", "lights")])
    assert [example.text for example in generated.examples] == ["lights now"]
    ((dropped, count),) = generated.dropped.items()
    assert (topic in dropped, count) == (True, 1)
    assert [note.origin.line for note in generated.notes if note.topic == dropped] == [2]


def test_a_line_given_for_two_intents_and_a_flood_are_dropped(tmp_path):
    flood = "".join(f"- timer {number}\n" for number in range(100))
    generated = generate(tmp_path, {"lights": "- go\n- lights", "timer": f"- go\n{flood}"})
    assert sorted(generated.dropped.values()) == [2, 21]
    assert len(generated.examples) == 80


def test_a_sentence_that_reads_like_another_intent_is_flagged(tmp_path):
    timers = "".join(f"- set a countdown timer for {number} minutes\n" for number in range(20))
    lights = "".join(f"- switch lamp {number} on\n" for number in range(20)) + "- set a countdown timer"
    generated = generate(tmp_path, {"lights": lights, "timer": timers})
    assert [note.origin.line for note in generated.notes if "another intent" in note.topic] == [21]
    assert "reads_like: timer\n  examples: |\n    - set a countdown timer\n" in generated.path.read_text()


def test_examples_alone_will_do_and_only_the_training_split_is_shown(tmp_path):
    for split, marked in (("train", "fly to [Oslo](city:to)"), ("test", "a secret trip")):
        (tmp_path / f"{split}.jsonl").write_text(json.dumps(row(marked, "Fly/away")))
    data = [tmp_path / "train.jsonl", tmp_path / "test.jsonl"]
    first, second = generate(tmp_path, {}, data).unanswered
    assert "- fly to [Oslo](city:to)" in first.read_text()
    assert "secret" not in first.read_text() + second.read_text()
    reply = "- off to [Rome](city:to)\n- a secret trip"
    (example,) = generate(tmp_path, {first.name.removesuffix("-1.prompt.txt"): reply}, data).examples
    assert (example.intent, example.slots[0].label) == ("Fly/away", "city:to")


def test_a_reply_to_an_earlier_prompt_is_named(tmp_path):
    generate(tmp_path, {"timer": "- time me"})
    changed = generate(tmp_path, {}, [LIGHTS, TIMER | {"description": "Count down"}])
    assert "replies to earlier prompts" in [note.topic for note in changed.notes]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("I am sorry, but I cannot help.", "No reply has a usable"),
        (b"- caf\xe9", "UTF-8"),
        (b"- a\n" * 300_000, "1 MiB"),
    ],
    ids=["refusal", "Latin-1", "huge"],
)
def test_a_useless_reply_is_an_error_and_writes_nothing(reply, message, tmp_path):
    with pytest.raises(soda.DataError, match=message):
        generate(tmp_path, {"lights": reply})
    assert not (tmp_path / "out.yml").exists()


def test_nothing_of_the_users_is_replaced(tmp_path):
    mine = tmp_path / "mine.yml"
    mine.write_text(content := "nlu:\n- intent: go\n  examples: |\n    - go\n")
    for data, output, prompts, message in [
        (mine, mine, tmp_path / "p", "also an input"),
        ([TIMER], mine, tmp_path / "p", "not a file of generated sentences"),
        (mine, tmp_path / "out.yml", tmp_path, "holds something else"),
        (mine, tmp_path / "out.conll", tmp_path / "p", "Use .yml or .jsonl"),
        (mine, tmp_path / "out.yml", None, "Give either"),
    ]:
        with pytest.raises(soda.SettingError, match=message):
            soda.generate(data, output, prompts=prompts)
    assert ([path.name for path in tmp_path.iterdir()], mine.read_text()) == (["mine.yml"], content)


PIECES = [
    "[",
    "]",
    "(",
    ")",
    "](scene)",
    "](room)",
    "](on~true)",
    "kitchen",
    " ",
    "- ",
    "\n- ",
    "#",
    ": ",
    '"',
    "\\",
    "é",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=30))
def test_whatever_is_kept_of_any_reply_is_read_back_the_same(tmp_path_factory, pieces):
    folder = tmp_path_factory.mktemp("any")
    generated = generate(folder, {"lights": "- " + "".join(pieces), "timer": "- time me"})
    dataset = read_dataset([generated.path])
    assert (dataset.everything(), dataset.notes) == (generated.examples, [])
