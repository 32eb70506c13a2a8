"""The layout of the ATIS and SNIPS benchmarks: seq.in, seq.out and label, with one sentence a line in each."""

from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

from soda.data.reading.bio import join_words, spans_from_tags
from soda.data.reading.collector import Collector
from soda.data.reading.source import File
from soda.errors import DataError

FILES = ("seq.in", "seq.out", "label")


def read(folder: Path, files: Mapping[Path, File], into: Collector) -> None:
    sources = {name: files[folder / name].read() for name in FILES if folder / name in files}
    if len(sources) < 2:
        raise DataError(f"{folder}: seq.in has no labels. Put seq.out (tags) or label (intents) beside it.")
    columns = [sources[name].lines() if name in sources else [] for name in FILES]
    for number, row in enumerate(zip_longest(*columns, fillvalue=""), 1):
        cells = dict(zip(FILES, row, strict=True))
        blank = [name for name in sources if not cells[name].strip()]
        if len(blank) == len(sources):
            continue
        if blank:
            raise DataError(
                f"{sources[blank[0]].at(number)}: The line is empty or missing, but not in the files beside it. "
                "Each needs one line for each sentence."
            )
        words, tags = cells["seq.in"].split(), cells["seq.out"].split()
        text, ranges = join_words(words)
        spans = []
        if tags:
            origin = sources["seq.out"].at(number)
            if len(tags) != len(words):
                raise DataError(f"{origin}: {len(tags)} tags for the {len(words)} words in seq.in. Give each word one.")
            spans = spans_from_tags(ranges, tags, origin)
        into.add(text, cells["label"].strip() or None, spans, sources["seq.in"].at(number))
