"""Fresh values in any language: the example with other digits."""

import re
from random import Random


def other_digits(kind: str, text: str, rng: Random) -> str | None:
    """Keeps each run of digits in its script, and in the range that its place may need: a month, an hour, a minute."""

    def replace(run: re.Match[str]) -> str:
        old, width, before = int(run[0]), len(run[0]), text[: run.start()][-1:]
        padded = int(run[0][0]) == 0
        if kind in ("time", "date", "interval", "recurrence"):
            if width == 4 and 1900 <= old < 2100:
                new = rng.randint(2020, 2023) if kind == "time" else rng.randint(2024, 2035)
            elif width > 2:
                return run[0]
            elif before in (":", "：") or (before == "." and kind == "time" and text.count(".") == 1):
                new, padded = rng.randrange(0, 60, 5), True
            else:
                new = rng.randint(1, 12) if old <= 12 else rng.randint(13, 23)
        elif before in (".", ",", ":", "/") or text[run.end() :].startswith("/") or width > 6:
            return run[0]
        elif kind == "percent":
            new = rng.randint(1, 99)
        elif kind == "duration":
            new = rng.randint(2, 59)
        else:
            new = rng.randint(10 ** (width - 1), 10**width - 1)
        zero = ord(run[0][0]) - int(run[0][0])
        return "".join(chr(zero + int(digit)) for digit in str(new).zfill(width if padded else 1))

    fresh, count = re.subn(r"\d{1,18}", replace, text)
    return fresh if count else None
