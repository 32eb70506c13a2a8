"""Runs graphs in a bare runtime, without SoDA:  python -S run_graph.py MODULE GRAPH...

For each GRAPH it reads GRAPH.inputs.npz, and writes GRAPH.outputs.npz.
"""

import os
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import numpy as np

INPUTS, OUTPUTS = ("projection", "characters"), ("tag_scores", "intent_scores")


def runner(module, graph):
    """With the runtime's default options."""
    if module == "onnxruntime":
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        session = import_module(module).InferenceSession(graph, providers=["CPUExecutionProvider"])
        return lambda inputs: session.run(OUTPUTS, inputs)
    interpreter = attrgetter("lite.Interpreter" if module == "tensorflow" else "Interpreter")(import_module(module))
    signature = interpreter(graph).get_signature_runner()
    return lambda inputs: list(map(signature(**inputs).get, OUTPUTS))


def main():
    module, *graphs = sys.argv[1:]
    for graph in graphs:
        run, given = runner(module, graph), np.load(f"{graph}.inputs.npz")
        found = [run({name: given[f"{name}-{at}"] for name in INPUTS}) for at in range(len(given) // len(INPUTS))]
        scores = {f"{name}-{at}": each[which] for at, each in enumerate(found) for which, name in enumerate(OUTPUTS)}
        np.savez(Path(f"{graph}.outputs.npz"), **scores)


if __name__ == "__main__":
    main()
