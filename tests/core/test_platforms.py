"""The core on a microcontroller, under ThreadSanitizer, and compiled for systems that cannot be run here."""

import subprocess

import pytest

import soda
from soda.core import bare
from soda.loading import SAMPLE
from soda.model.settings import PRESETS
from tests.core.building import PROGRAMS, ROOT, STRICT, need, output_of, random_model
from tools.android.alignment import segment_alignment


def test_the_cortex_m4_example_parses_with_a_tiny_model_in_64_kb_of_ram(tmp_path):
    need("clang-19", "ld.lld-19", "qemu-system-arm", "make")
    model, text = tmp_path / "model.soda", "flights from Boston, Mass. to Zürich's $lake"
    model.write_bytes(random_model(PRESETS["tiny"], slots=79, intents=21))
    parse = soda.load(model).parse(text)
    printed = output_of(
        "make", "-sC", ROOT / "examples/cortex-m4", f"MODEL={model}", f"BUILD={tmp_path}", f"TEXT={text}", input=""
    )
    assert parse.slots
    assert printed.splitlines() == [parse.intent, *(f"  {slot.name} = {slot.value}" for slot in parse.slots)]


def test_the_bench_program_is_aligned_for_16_kb_pages(tmp_path, monkeypatch):
    """On x86-64, where the linker's default is less. Only the link matters, so the core is not optimized."""
    need("clang-19", "ld.lld-19", "llvm-readelf-19")
    monkeypatch.setattr(bare, "FLAGS", [*bare.FLAGS, "-O0"])
    assert segment_alignment(bare.build_bench("x86_64", tmp_path)) == 16384


def test_eight_threads_share_a_model_without_a_race(tmp_path, sample_sentences):
    need("clang-19")
    (tmp_path / "sentences").write_bytes(bare.sentence_file(text.encode() for text in sample_sentences[::10]))
    flags = ["-fsanitize=thread", "-O1", "-gline-tables-only"]
    objects = bare.compile_objects(flags, [bare.SOURCE], tmp_path)
    bare.clang(
        *flags, f"-I{bare.CORE}", PROGRAMS / "threads.c", PROGRAMS / "hosted.c", *objects, "-o", tmp_path / "threads"
    )
    for model in (SAMPLE, ROOT / "tests/vectors/model.soda"):  # which has every kind of layer
        alone, *together = output_of(tmp_path / "threads", tmp_path / "sentences", model).split()
        assert alone != "0"
        assert together == [alone] * 8


@pytest.mark.parametrize(
    ("target", "fastest"),
    [
        ("x86_64-pc-windows-msvc", "vnni"),
        ("aarch64-pc-windows-msvc", "neon"),
        ("i686-pc-windows-msvc", "portable"),
        ("arm64-apple-macos11", "dotprod"),
        ("x86_64-apple-macos11", "vnni"),
        ("arm64-apple-ios13", "neon"),
    ],
)
def test_the_core_compiles_for_windows_and_apple_and_needs_next_to_nothing_of_them(target, fastest, tmp_path):
    need("clang-19", "llvm-nm-19")
    objects = bare.compile_objects([f"--target={target}", "-O0", *STRICT], [bare.SOURCE], tmp_path)

    def names(which):
        listed = subprocess.run(["llvm-nm-19", "-jA", which, *objects], capture_output=True, text=True).stdout
        return {line.split()[-1].lstrip("_") for line in listed.splitlines()}

    defined = names("--defined-only")
    assert f"soda_{fastest}_kernels" in defined
    assert names("--undefined-only") - defined <= {"memcpy", "memset", "bzero", "fltused", "chkstk", "chkstk_darwin"}
