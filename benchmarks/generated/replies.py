"""Gets new replies for a benchmark, as a user with a chat window would.

python -m benchmarks.generated.replies CASE FOLDER

The first run writes the prompts to FOLDER. Have a model that has seen no test data answer them, and run it again: that
keeps the replies in benchmarks/generated/replies. The prompts hold public sentences and are not kept, and neither is
any line of a reply that equals a sentence of the data set.
"""

import re
import sys
from pathlib import Path

import soda
from benchmarks.corpora import DATA
from benchmarks.generated.tasks import CASES, REPLIES, given
from soda.data.model_labelled import wording
from soda.data.reading import read_dataset


def keep(case: str, folder: Path) -> None:
    public = {wording(example.text) for example in read_dataset([DATA / CASES[case].corpus]).everything()}
    (REPLIES / case).mkdir(parents=True, exist_ok=True)
    left_out = 0
    for reply in sorted(folder.glob("*.reply.txt")):
        lines = reply.read_text(encoding="utf-8").splitlines(keepends=True)
        kept = [line for line in lines if wording(re.sub(r"^- |\[|\]\(.*?\)", "", line)) not in public]
        left_out += len(lines) - len(kept)
        (REPLIES / case / reply.name).write_text("".join(kept), encoding="utf-8")
    print(f"Kept the replies in {REPLIES / case}, but for {left_out} lines that are public sentences.")


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in CASES:
        sys.exit(f"{__doc__}\nThe cases are: {', '.join(CASES)}")
    case, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    generated = soda.generate(given(case), folder / ".sentences.yml", per_intent=CASES[case].per_intent, prompts=folder)
    if generated.unanswered:
        print(f"{len(generated.unanswered)} prompts in {folder} have no reply yet.")
    else:
        keep(case, folder)


if __name__ == "__main__":
    main()
