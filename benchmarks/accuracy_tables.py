"""Redraws the docs' tables and plots of accuracy from benchmarks/results.

python -m benchmarks.accuracy_tables
"""

from statistics import mean
from typing import Any

from matplotlib.figure import Figure

from benchmarks.tables import ROOT, fill, result
from soda.evaluation.units import size

ROWS, TEACHERS = result("accuracy"), result("teacher")
_PAGE = "docs/benchmarks.md"
_SCORES = "slot_f1", "intent_accuracy", "frame_accuracy"
_PAPERS_CURVE = {59_365: 92.69, 73_290: 93.85, 212_540: 94.75, 814_556: 95.83}  # parameters: slot F1 on ATIS


def seeds(name: str) -> list[dict[str, Any]]:
    return [row for each, row in ROWS.items() if each.partition("-seed")[0] == name]


def percent(name: str, figure: str, digits: int = 1) -> str:
    """The mean over the row's seeds."""
    return f"{100 * mean(row[figure] for row in seeds(name)):.{digits}f}"


def scores(name: str) -> str:
    return " / ".join(percent(name, figure) for figure in _SCORES)


def teacher_scores(name: str, figures: tuple[str, ...] = _SCORES) -> str:
    return " / ".join(f"{100 * found:.1f}" if (found := TEACHERS[name]["test"][each]) else "–" for each in figures)


def is_measured(model: str) -> bool:
    return all(f"{data}-{model}" in ROWS for data in ("atis", "snips"))


def presets() -> list[list[str]]:
    """One size stands for both data sets, unless they lie a tenth or more apart."""

    def sizes(counts: list[int]) -> str:
        return size(max(counts)) if max(counts) < 1.1 * min(counts) else " / ".join(map(size, counts))

    titles = {}
    for name in ("tiny", "small", "base", "large", "paper"):
        if is_measured(name):
            titles[name] = f"`{name}`"
        if is_measured(f"{name}-none"):
            titles[f"{name}-none"] = f"`{name}` with `--encoder none`"
    titles["crfsuite"] = "CRFsuite, logistic regression"
    rows = [["Model", "Size", "ATIS", "SNIPS"]]
    for model, title in titles.items():
        names = f"atis-{model}", f"snips-{model}"
        rows.append([title, sizes([ROWS[name]["bytes"] for name in names]), *(scores(name) for name in names)])
    teacher = [teacher_scores(f"{data}-bert") for data in ("atis", "snips")]
    return [*rows, ["The teacher, BERT-base in float32", size(TEACHERS["atis-bert"]["size_bytes"]), *teacher]]


def little_data() -> list[list[object]]:
    titles = {
        "snips-10-base-none": (10, "`base`"),
        "snips-10-crfsuite": (10, "CRFsuite, logistic regression"),
        "snips-70-base-none": (70, "`base`"),
        "snips-70-base-distilled": (70, "`base` with `--teacher`"),
        "snips-70-base-unlabeled": (70, "`base` with `--teacher` and `--unlabeled`"),
        "snips-70-crfsuite": (70, "CRFsuite, logistic regression"),
        "snips-70-teacher": (70, "The teacher, MiniLM"),
    }
    return [
        ["Model", "Lines an intent", "Seeds", "Slot F1", "Intent", "Frame"],
        *(
            [title, lines, len(seeds(name)), *(percent(name, figure) for figure in _SCORES)]
            for name, (lines, title) in titles.items()
        ),
    ]


def confidence_and_noise() -> list[list[str]]:
    names = [f"snips-{model}-none" for model in ("10-base", "70-base", "tiny", "small", "base")] + ["snips-base"]
    figures = {
        "unrelated_rejected": "Unrelated sentences rejected",
        "rejected": "Test sentences rejected",
        "intent_calibration_error": "Calibration error, intents",
        "slot_calibration_error": "Calibration error, slots",
        "same_in_capitals": "Parsed the same in capitals",
        "same_with_punctuation": "Parsed the same with closing punctuation",
        "slot_f1": "Slot F1",
        "slot_f1_with_typos": "Slot F1 with a typo in one word of ten",
    }
    return [
        ["SNIPS, %", "10 lines", "70 lines", "`tiny`", "`small`", "`base`", "`base` with its encoder"],
        *([title, *(percent(name, figure) for name in names)] for figure, title in figures.items()),
    ]


def languages() -> list[list[str]]:
    titles = {"en": "English", "de": "German", "ja": "Japanese"}
    rows = [["MASSIVE, `base`", "With its encoder", "`--encoder none`"]]
    for code, title in titles.items():
        names = f"massive-{code}-base", f"massive-{code}-base-none"
        rows.append([title, *map(scores, names)])
    return rows


def the_paper() -> list[list[str]]:
    each_seed = ", ".join(f"{100 * row['slot_f1']:.1f}" for row in seeds("atis-paper"))
    titles = {
        "atis-paper": (f"ATIS, mean of three seeds ({each_seed})", 95.8),
        "snips-paper": ("SNIPS", 93.6),
        "atis-paper-hadamard": ("ATIS, Hadamard conditioning", 94.8),
        "atis-paper-no-cnn": ("ATIS, no CNN", 88.85),
        "atis-paper-no-crf": ("ATIS, no CRF", 94.73),
    }
    return [
        ["`--preset paper`", "Parameters", "Slot F1", "In the paper"],
        *(
            [title, f"{ROWS[name]['parameters']:,}", percent(name, "slot_f1"), f"{theirs:.1f}"]
            for name, (title, theirs) in titles.items()
        ),
    ]


def formats() -> list[list[str]]:
    rows = [["`--preset paper`", "Size", "Slot F1", "Parsed as in float32"]]
    for data in ("atis", "snips"):
        found = ROWS[f"{data}-paper"]["formats"]
        rows.append([f"{data.upper()}, float32 in Keras", "", f"{100 * found['float32']['slot_f1']:.2f}", ""])
        for suffix in ("soda", "tflite", "onnx"):
            each = found[suffix]
            figures = size(each["bytes"]), f"{100 * each['slot_f1']:.2f}", f"{each['same_as_float32']:.1%}"
            rows.append([f"{data.upper()}, int8 `.{suffix}`", *figures])
    return rows


def training_costs() -> list[list[str]]:
    titles = {
        "atis-base": "ATIS (4,478), `base`",
        "snips-tiny": "SNIPS (13,084), `tiny`",
        "snips-base": "SNIPS, `base`",
    }
    return [
        ["Training", "Processor time", "Memory"],
        *(
            [title, f"{cost['cpu_seconds']} s", f"{cost['peak_megabytes'] / 1000:.1f} GB"]
            for name, title in titles.items()
            if name in ROWS
            for cost in [ROWS[name]["training"]]
        ),
    ]


def teachers() -> list[list[str]]:
    figures = "intent_accuracy", "slot_f1", "frame_accuracy", "token_f1_with_o"
    ours = {
        "atis": "ATIS, MiniLM",
        "atis-bert": "ATIS, BERT-base",
        "snips-bert": "SNIPS, BERT-base",
        "atis-whole": "ATIS, MiniLM, the whole network",
        "atis-no-attention": "… no wordpiece attention",
        "atis-no-intent-feature": "… no intent feature",
        "atis-joint-bert": "… neither (JointBERT)",
        "atis-no-crf": "… no CRF",
        "atis-slots-only": "… slots only",
    }
    return [
        ["Teacher", "Epochs", "Intent", "Slot F1 by span", "Frame", "F1 by token, with O"],
        *(
            [title, TEACHERS[name]["settings"]["epochs"], *teacher_scores(name, figures).split(" / ")]
            for name, title in ours.items()
        ),
    ]


def plot_sizes() -> None:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    for axes, data in zip(figure.subplots(1, 2), ("atis", "snips"), strict=True):

        def draw(models: list[str], label: str, colour: str, axes: Any = axes, data: str = data) -> list[Any]:
            points = [
                (ROWS[f"{data}-{m}"]["bytes"] / 1000, float(percent(f"{data}-{m}", "slot_f1", 2))) for m in models
            ]
            axes.plot(*zip(*points, strict=True), "o-", color=colour, label=label)
            return points

        names = ["tiny", "small", "base", "large"]
        draw([f"{name}-none" for name in names[:-1]], "With --encoder none", "#93c5fd")
        points = draw(names, "SoDA's presets", "#2563eb")
        for name, point in zip(names, points, strict=True):
            axes.annotate(name, point, xytext=(5, -12), textcoords="offset points", color="#2563eb")
        narrower = ["paper-small", "paper-medium"] if data == "atis" else []
        draw([*narrower, "paper"], "The paper's network, trained here", "#d97706")
        reported = _PAPERS_CURVE if data == "atis" else {814_556: 93.6}
        label = "As the paper reports it, at a byte a parameter"
        axes.plot([count / 1000 for count in reported], list(reported.values()), "x:", color="#d97706", label=label)
        draw(["crfsuite"], "CRFsuite", "#6b7280")
        axes.set(title=data.upper(), xscale="log", xlabel="File size, KB", ylabel="Slot F1")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.margins(0.1, 0.15)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    figure.savefig(ROOT / "docs" / "images" / "accuracy.png", dpi=110)


def main() -> None:
    for table in (presets, little_data, confidence_and_noise, languages, the_paper, formats, training_costs):
        fill(_PAGE, table.__name__.replace("_", "-"), table())
    fill("docs/teacher-and-server.md", "teachers", teachers())
    plot_sizes()


if __name__ == "__main__":
    main()
