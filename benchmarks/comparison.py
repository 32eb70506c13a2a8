"""Redraws the README's table, from the results of `few_examples` and `speed`.

python -m benchmarks.comparison
"""

from collections.abc import Iterator

from benchmarks.few_examples.page import cell
from benchmarks.tables import fill, result

# For each column: its model among the few examples' results, and among the contenders for speed.
_COLUMNS = {
    "SoDA `base`": ("base", "base/model.soda"),
    "SoDA `large`": ("large", "large/model.soda"),
    "TF-IDF and CRFsuite": ("tf-idf", "crfsuite/slots.crfsuite"),
    "MiniLM, int8": ("minilm", "teacher/teacher.npz"),
}
_INTENT_TASKS = {
    "Intents from ten sentences each, BANKING77": "banking77-10",
    "The same, CLINC150": "clinc150-10",
    "Intents of real users' queries, SOFMattress": "sofmattress",
}


def rows() -> Iterator[list[str]]:
    yield ["", *_COLUMNS]
    for title, task in _INTENT_TASKS.items():
        yield [title, *(f"{cell(task, model, 'intent_accuracy')}%" for model, _ in _COLUMNS.values())]
    on_atis = [result("speed")["python"][contender] for _, contender in _COLUMNS.values()]
    yield ["Slot F1 from 4,478 sentences, ATIS", *(f"{each['slot_f1']:.1%}" for each in on_atis)]
    yield ["Time from text to result, in Python", *(f"{each['whole']['p50']:,.0f} µs" for each in on_atis)]
    yield ["Model and runtime", *(f"{(each['model_bytes'] + each['runtime_bytes']) / 1e6:.1f} MB" for each in on_atis)]


if __name__ == "__main__":
    fill("README.md", "comparison", rows())
