"""What the format holds once, and how it tells a newer model from a damaged one."""

import struct
from dataclasses import replace
from random import Random

import pytest

import soda
from soda.data.tags import Labels, SlotLabel
from soda.loading import SAMPLE
from soda.runtime.manifest import FOOTER, MAGIC, FileType, Manifest, Transitions, read_sections, seal
from soda.runtime.parser import open_core


def manifest_with(synonyms, slots=30):
    """The first name has two roles."""
    labels = (SlotLabel("slot_0", "to"), *(SlotLabel(f"slot_{index}") for index in range(slots - 1)))
    transitions = Transitions(bytes(4 * (slots + 2) + 2 * slots), 1.0)
    return Manifest(Labels((), labels, ()), transitions, synonyms=synonyms)


def value_of(core, word, slot, slots):
    scores = [9.0 if tag == 1 + 2 * slot else 0.0 for tag in range(2 * slots + 1)]
    return core.parse(word, None, struct.pack(f"<{len(scores)}f", *scores), b"").slots[0].value


def spelled(number):
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")


def test_synonyms_that_every_slot_has_are_stored_once():
    shared = {spelled(index): f"value {index}" for index in range(500)}
    for_one = manifest_with({"slot_0": shared})
    for_all = manifest_with({f"slot_{index}": shared for index in range(29)})
    assert len(for_all.to_bytes()) < len(for_one.to_bytes()) + 64


def test_each_slot_finds_its_own_synonyms_and_no_others():
    rng, slots = Random(0), 40
    words = [spelled(index) for index in range(60)]
    synonyms = {
        f"slot_{index}": {word: rng.choice(["usual"] * 6 + ["rare", f"own {index}"]) for word in rng.sample(words, 50)}
        for index in range(slots - 2)
    }
    manifest = manifest_with(synonyms, slots)
    assert {"SYNO", "SYNG"} <= read_sections(manifest.to_file()).keys()
    core = open_core(manifest.to_file())
    for slot, label in enumerate(manifest.labels.slots):
        expected = [synonyms.get(label.name, {}).get(word, word) for word in words]
        assert [value_of(core, word, slot, slots) for word in words] == expected


def test_a_few_shared_synonyms_need_no_newer_reader():
    manifest = manifest_with({"slot_0": {"lamp": "light"}, "slot_1": {"lamp": "light"}})
    assert "SYNG" not in read_sections(manifest.to_file())


@pytest.mark.parametrize("spoil", ["groups", "group", "string", "size"])
def test_shared_synonyms_that_point_outside_the_model_are_damage(spoil):
    manifest = manifest_with({f"slot_{index}": {spelled(n): "x" for n in range(9)} for index in range(29)})
    content, section = bytearray(manifest.to_bytes()), read_sections(manifest.to_file())["SYNG"]
    start = content.index(section)
    place = {"groups": start, "group": start + 16, "string": start + 20, "size": content.index(b"SYNG") + 12}[spoil]
    struct.pack_into("<I", content, place, 3 if spoil == "size" else 2**31)
    with pytest.raises(soda.DamagedModelError):
        open_core(seal(MAGIC, bytes(content), FileType.MANIFEST))


def resealed_sample(change):
    whole = SAMPLE.read_bytes()
    offset, length, *_ = FOOTER.unpack(whole[-FOOTER.size :])
    manifest = bytearray(whole[offset : offset + length])
    change(manifest)
    return seal(MAGIC, bytes(manifest), FileType.SODA)


@pytest.mark.parametrize(("section", "number"), [("SLOT", "<H"), ("NETW", "<I")], ids=["kind", "layer"])
def test_a_kind_or_a_layer_that_this_version_lacks_makes_a_model_newer(section, number):
    def change(manifest):
        (start,) = struct.unpack_from("<I", manifest, manifest.index(section.encode()) + 8)
        struct.pack_into(number, manifest, start, 999)

    with pytest.raises(soda.NewerModelError, match="Upgrade"):
        open_core(resealed_sample(change))


def test_an_unknown_section_is_skipped_unless_it_is_required():
    def renamed(required):
        def change(manifest):
            struct.pack_into("<4sI", manifest, manifest.index(b"INFO"), b"NEXT", required)

        return resealed_sample(change)

    assert soda.Parser(renamed(required=False)).parse("call Anna") == soda.load("sample").parse("call Anna")
    with pytest.raises(soda.NewerModelError):
        open_core(renamed(required=True))


@pytest.mark.parametrize("change", ["threshold", "synonyms", "kind", "intent_slots", "confined", "locale"])
def test_whatever_changes_a_parse_counts_toward_the_fingerprint(change):
    manifest = replace(manifest_with({}, slots=2), labels=Labels(("go",), (SlotLabel("a"), SlotLabel("b")), ((0,),)))
    labels = manifest.labels
    changed = {
        "threshold": replace(manifest, calibration=replace(manifest.calibration, threshold=0.5)),
        "synonyms": replace(manifest, synonyms={"a": {"lamp": "light"}}),
        "kind": replace(manifest, labels=replace(labels, slots=(SlotLabel("a", kind="number"), SlotLabel("b")))),
        "intent_slots": replace(manifest, labels=replace(labels, intent_slots=((0, 1),))),
        "locale": replace(manifest, locale="de-DE"),
        "confined": replace(manifest, confined=False),
    }[change]
    assert changed.decoding_facts() != manifest.decoding_facts()
