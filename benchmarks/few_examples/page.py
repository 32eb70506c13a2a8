"""Redraws the docs' tables and plot of few-example accuracy.

python -m benchmarks.few_examples.page
"""

from statistics import mean

from matplotlib.figure import Figure

from benchmarks.few_examples.rows import CURVE
from benchmarks.tables import ROOT, fill, result

FOUND = result("few_examples")
_PAGE = "docs/benchmarks.md"
_PRESETS = {preset: f"`{preset}`" for preset in ("tiny", "small", "base", "large")}
_PEERS = {"tf-idf": "TF-IDF", "minilm": "MiniLM, 23 MB"}
_INTENT_ROWS = {
    "BANKING77, 10 an intent": ("banking77-10", "intent_accuracy"),
    "CLINC150, 10 an intent": ("clinc150-10", "intent_accuracy"),
    "HWU64, 10 an intent": ("hwu64-10", "intent_accuracy"),
    "SOFMattress, real queries": ("sofmattress", "intent_accuracy"),
}
_OTHER_ROWS = {
    "CLINC150 against its unrelated sentences, AUROC": ("clinc150-10", "auroc"),
    "SNIPS slot F1, 10 an intent": ("snips-10", "slot_f1"),
    "SNIPS slot F1, 70 an intent": ("snips-70", "slot_f1"),
    "RESTAURANTS-8K slot F1, 64 in all": ("restaurants8k-64", "slot_f1"),
}
_LANGUAGES = {"de": "German", "es": "Spanish", "fr": "French", "zh": "Chinese", "ja": "Japanese"}


def figure(task: str, model: str, name: str) -> float | None:
    """In percent, as the mean over the seeds."""
    seeds = [row[name] for key, row in FOUND.items() if key.startswith(f"{task}/{model}/") and name in row]
    return 100 * mean(seeds) if seeds else None


def cell(task: str, model: str, name: str) -> str:
    found = figure(task, model, name)
    return "" if found is None else f"{found:.1f}"


def table(rows: dict[str, tuple[str, str]], models: dict[str, str]) -> list[list[str]]:
    body = ([title, *(cell(task, model, name) for model in models)] for title, (task, name) in rows.items())
    return [["", *models.values()], *body]


def languages() -> list[list[str]]:
    def both(language: str, model: str) -> str:
        return " / ".join(cell(f"massive-{language}", model, name) for name in ("intent_accuracy", "slot_f1"))

    body = [[title, both(code, "base-none"), both(code, "base")] for code, title in _LANGUAGES.items()]
    unseen = ["German, from an encoder that never saw MASSIVE", both("de", "base-none"), both("de", "base-unseen")]
    return [["Intent / slot F1, `base`", "`--encoder none`", "With its encoder"], *body, unseen]


def plot() -> None:
    picture = Figure(figsize=(7, 4), layout="constrained")
    axes = picture.subplots()
    lines = {
        "minilm": ("MiniLM, 23 MB", "#6b7280", "s--"),
        "large": ("SoDA large, 4 MB", "#1e3a8a", "o-"),
        "base": ("SoDA base, 850 KB", "#3b82f6", "o-"),
        "tf-idf": ("TF-IDF with a linear SVM", "#d97706", "^--"),
    }
    for model, (label, colour, style) in lines.items():
        accuracies = [figure(f"banking77-{count}", model, "intent_accuracy") for count in CURVE]
        axes.plot(CURVE, accuracies, style, color=colour, label=label, markersize=5)
    axes.set(title="BANKING77", xscale="log", xlabel="Sentences an intent", ylabel="Intent accuracy, %")
    axes.set_xticks(CURVE, list(map(str, CURVE)))
    axes.minorticks_off()
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    picture.savefig(ROOT / "docs" / "images" / "few-examples.png", dpi=110)


if __name__ == "__main__":
    fill(_PAGE, "few-examples", table(_INTENT_ROWS | _OTHER_ROWS, _PRESETS | _PEERS))
    fill(_PAGE, "few-languages", languages())
    plot()
