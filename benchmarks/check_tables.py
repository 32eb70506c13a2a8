"""Redraws the docs' tables of lists, templates and endurance from benchmarks/results.

python -m benchmarks.check_tables
"""

from benchmarks.tables import fill, result


def lists() -> list[list[str]]:
    imported, listed = result("imported_data"), result("listed_values")
    templates, lookup, cost = imported["templates"], imported["lookup"], listed["cost"]

    def both(figure: str) -> list[str]:
        return [f"{listed[each][figure]:.1%}" for each in ("without", "with")]

    def found(kind: str) -> list[str]:
        return ["", "{found:.1%} found, {wrong:.1%} wrong".format(**listed["mentions"][kind])]

    return [
        ["", "Without", "With"],
        [
            f"Templates: the right one of four intents, on {templates['sentences']} test sentences",
            "",
            f"{templates['right_and_not_rejected']:.1%}",
        ],
        [
            "Lookup tables: values found in a familiar sentence",
            *(f"{lookup[each]['found']:.1%}" for each in ("without_lists", "with_lists")),
        ],
        ["Run-time values: recall of those slots", *both("listed_recall")],
        ["Run-time values: F1 of the other slots", *both("others_f1")],
        ["Names as they are listed", *found("exact")],
        ["Names with a space lost or added", *found("spaces")],
        ["Names with letters that sound alike", *found("sounds")],
        ["Names with a letter lost, changed or swapped", *found("letters")],
        ["Names that are not on the lists", "", f"{listed['mentions']['unlisted']['wrong']:.1%} wrong"],
        ["10,000 run-time values: `with_values`", "", f"{cost['with_values_milliseconds']:.0f} ms"],
        ["10,000 run-time values: time of a parse", "1", f"{cost['parse_time_ratio']:.2f}"],
        ["The same, with a misheard name, from Python", "", f"{cost['misheard_parse_microseconds']:.0f} µs"],
    ]


def endurance() -> list[list[str]]:
    found, damage, installs = result("endurance"), result("damage"), result("installs")
    kills, memory, (few, many) = found["kills"], found["memory"]["megabytes"], found["scaling"].values()
    reading = result("data_reading").values()
    floors = result("floors")
    too_low = [name for name, install in floors["installs"].items() if install["outcome"] != "works"]
    failed = [f"{way} on {python}" for python, ways in installs.items() for way in ways if ways[way] != "works"]
    return [
        ["NAME", "Check", "Result"],
        [
            "`damage`",
            "10,000 cut or bit-flipped files of each format",
            f"{sum(each['loaded'] for each in damage.values())} loaded; the others gave a `ModelError`",
        ],
        *(
            ["`fuzz`", f"{name}, {run['seconds']:,} s of processor time", f"{run['inputs']:,} inputs, no finding"]
            for name, run in result("fuzz").items()
        ),
        [
            "`endurance`",
            f"{kills['training']} kills of training and {kills['export']} of export",
            f"{kills['losses']} losses or differences from an unbroken run",
        ],
        ["`endurance`", "Memory after 100,000 and a million parses", f"{memory[0]} and {memory[-1]} MB"],
        [
            "`endurance`",
            "An epoch of 130,000 sentences against 13,000",
            f"{many['cpu_seconds'] / few['cpu_seconds']:.1f}× the time; {many['peak_megabytes'] / 1000:.1f} GB",
        ],
        [
            "`data_reading`",
            "Checking 130,000 sentences against 13,000",
            f"At most {max(each['cpu_seconds']['ratio'] for each in reading):.1f}× the time, "
            f"{max(each['peak_mib']['ratio'] for each in reading):.1f}× the memory",
        ],
        [
            "`installs`",
            f"Wheel, sdist, git URL and extras on {', '.join(installs)}",
            f"Failed: {', '.join(failed)}" if failed else f"All {sum(map(len, installs.values()))} work",
        ],
        [
            "`floors`",
            f"Lowest allowed dependencies on Python {floors['python']}: {', '.join(floors['installs'])}",
            f"Failed: {', '.join(too_low)}" if too_low else f"All {len(floors['installs'])} work",
        ],
    ]


if __name__ == "__main__":
    fill("docs/benchmarks.md", "lists", lists())
    fill("docs/benchmarks.md", "endurance", endurance(), left=3)
