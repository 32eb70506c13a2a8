"""Every set of kernels, on every processor that an emulator has, gives the bits that Python's own build gives."""

import platform
import struct
from collections import defaultdict

import pytest

import soda
from soda.core import _native, bare
from soda.loading import SAMPLE
from tests.core.building import PROGRAMS, ROOT, STRICT, need, output_of, random_model
from tests.model.networks import SHAPES

BOARD = ROOT / "examples" / "cortex-m4"
DIGESTS = PROGRAMS / "digests.c"
WORDS = "turn off the Kitchen lights at 7 and call Zoë 你好 internationalization 🎉 in ten minutes".split()
# Each side of a batch of 16, and of every tile of vectors.
TEXTS = ["", *(" ".join((WORDS * 4)[count % 7 :][:count]) for count in (1, 2, 3, 4, 5, 6, 7, 11, 15, 16, 17, 33))]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A folder, and the arguments that name the sentences and models in it."""
    folder = tmp_path_factory.mktemp("inputs")
    wide = SHAPES["paper"].changed(["lstm_units=36", "attention_size=36", "attention_heads=3", "character_filters=20"])
    files = {
        "sentences": bare.sentence_file(text.encode() for text in TEXTS),
        "sample": SAMPLE.read_bytes(),
        "wide": random_model(wide, slots=19),
        "extreme": random_model(wide.changed(["conditioning=bottleneck"]), extreme=True),
        "bare": random_model(SHAPES["bare"], intents=0),
        "pieces": random_model(SHAPES["bare"].changed(["word_bits=24", "kilobytes=1"]), depth=4),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder, list(files)


@pytest.fixture(scope="module")
def expected_parses(inputs):
    def bits(number):
        return struct.unpack("<I", struct.pack("<f", number))[0]

    folder, (_, *models) = inputs
    lines = []
    for parser in (soda.load(folder / name) for name in models):
        labels = [(slot.name, slot.role) for slot in parser.slots]
        for parse in map(parser.parse, TEXTS):
            numbers = [bits(parse.confidence)]
            for slot in parse.slots:
                start, end = (len(parse.text[:at].encode()) for at in (slot.start, slot.end))
                numbers += [labels.index((slot.name, slot.role)), start, end, bits(slot.confidence)]
            lines.append(" ".join(["parse", *(f"{number:x}" for number in numbers)]))
    assert len(set(lines)) > 40
    return lines


def run_digests(inputs, *command):
    folder, arguments = inputs
    return by_kernels(output_of(*command, *arguments, cwd=folder))


def by_kernels(output):
    found = defaultdict(list)
    for line in output.splitlines():
        name, rest = line.split(" ", 1)
        found[name].append(rest)
    return found


@pytest.fixture(scope="module")
def plain_wasm(inputs, tmp_path_factory):
    """WebAssembly without SIMD has nothing but the portable C, whatever machine runs the tests."""
    return run_in_node(inputs, tmp_path_factory.mktemp("wasm"), [])


@pytest.fixture
def check(plain_wasm, expected_parses):
    def check(found, names):
        assert list(found) == names
        for name in names:
            assert found[name] == [plain_wasm["portable"][0], *expected_parses], name

    return check


def run_in_node(inputs, folder, flags):
    need("clang-19", "wasm-ld-19", "node")
    flags = ["--target=wasm32", *STRICT, *flags]
    objects = bare.compile_objects(flags, [bare.SOURCE, bare.PROGRAMS / "memory.c", DIGESTS], folder)
    module = folder / "digests.wasm"
    output_of("wasm-ld-19", "--no-entry", "--export=run_program", "--import-undefined", *objects, "-o", module)
    return run_digests(inputs, "node", PROGRAMS / "node.mjs", module)


def test_webassembly(inputs, check, plain_wasm, tmp_path):
    check(plain_wasm, ["portable"])
    check(run_in_node(inputs, tmp_path, ["-msimd128"]), ["wasm-simd"])


@pytest.mark.parametrize(
    ("abi", "emulator", "processors"),
    [
        (
            "arm64-v8a",
            "qemu-aarch64",
            {
                "cortex-a53": ["neon"],
                "cortex-a76": ["neon-dotprod", "neon"],
                "max": ["neon-i8mm", "neon-dotprod", "neon"],
            },
        ),
        ("armeabi-v7a", "qemu-arm", {"cortex-a9": ["neon"]}),
        (
            "x86_64",
            "qemu-x86_64",
            {"Nehalem": ["portable"], "SandyBridge": ["portable"], "Haswell": ["avx2", "portable"]},
        ),
    ],
    ids=list(bare.ABIS),
)
def test_each_processor_picks_the_kernels_that_it_can_run(abi, emulator, processors, inputs, check, tmp_path):
    need("clang-19", "ld.lld-19", emulator)
    program = bare.build_program([*bare.ABIS[abi], *STRICT], [bare.PROGRAMS / "linux.c", DIGESTS], tmp_path / "digests")
    for processor, names in processors.items():
        check(run_digests(inputs, emulator, "-cpu", processor, program), names)


def test_arm64_with_gcc(inputs, check, tmp_path):
    """As in the wheels for Linux on Arm."""
    need("aarch64-linux-gnu-gcc", "qemu-aarch64")
    flags = ["-std=c11", "-O2", "-static", f"-I{bare.CORE}", *STRICT]
    output_of("aarch64-linux-gnu-gcc", *flags, bare.SOURCE, PROGRAMS / "hosted.c", DIGESTS, "-o", tmp_path / "digests")
    found = run_digests(inputs, "qemu-aarch64", "-cpu", "max", tmp_path / "digests")
    check(found, ["neon-i8mm", "neon-dotprod", "neon"])


def test_cortex_m4(inputs, check, tmp_path):
    need("clang-19", "ld.lld-19", "qemu-system-arm")
    flags = ["--target=thumbv7em-none-eabihf", "-mcpu=cortex-m4", f"-I{BOARD}", *STRICT]
    sources = [BOARD / "board.c", PROGRAMS / "semihosted.c", DIGESTS]
    program = bare.build_program(flags, sources, tmp_path / "digests", ["-T", str(BOARD / "board.ld")])
    folder, arguments = inputs
    hosting = ",".join(["enable=on,chardev=out", *(f"arg={each}" for each in ["digests", *arguments])])
    board = "qemu-system-arm -machine mps2-an386 -display none -serial none -monitor none -chardev stdio,id=out"
    output = output_of(*board.split(), "-semihosting-config", hosting, "-kernel", program, cwd=folder, input="")
    check(by_kernels(output), ["arm-dsp", "portable"])


def test_this_processor_with_gcc(inputs, check, tmp_path):
    """No emulator has AVX-512, so those kernels are tested only on a machine that has it."""
    need("gcc")
    flags = ["-std=c11", "-O2", f"-I{bare.CORE}", *STRICT]
    output_of("gcc", *flags, bare.SOURCE, PROGRAMS / "hosted.c", DIGESTS, "-o", tmp_path / "digests")
    found = run_digests(inputs, tmp_path / "digests")
    names = list(found)
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        has = output_of("grep", "-m1", "^flags", "/proc/cpuinfo").split()
        needs = {"avx512-vnni": "avx512_vnni", "avx512": "avx512bw", "avx2": "avx2", "portable": "sse2"}
        names = [name for name, feature in needs.items() if feature in has]
    check(found, names)
    assert _native.instruction_set() == names[0]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="runs the x86 kernels")
def test_the_branches_for_a_compiler_without_gnu_extensions(inputs, check, tmp_path):
    """Microsoft's compiler takes these. Here clang hides its name, and has stand-ins for two of its headers."""
    need("clang-19")
    flags = ["-U__GNUC__", "-U__clang__", f"-isystem{PROGRAMS / 'microsoft'}", *STRICT, "-Wno-unused-function"]
    features = {"avx2": ["-mavx2"], "avx512": ["-mavx512bw"]}
    features["vnni"] = ["-mavx512bw", "-mavx512vnni"]
    objects = [
        bare.compile_objects([*flags, "-fPIC", *features.get(source.stem, [])], [source], tmp_path)[0]
        for source in bare.core_parts()
    ]
    bare.clang(f"-I{bare.CORE}", PROGRAMS / "hosted.c", DIGESTS, *objects, "-o", tmp_path / "digests")
    found = run_digests(inputs, tmp_path / "digests")
    check(found, list(found))
    assert next(iter(found)) == _native.instruction_set()
