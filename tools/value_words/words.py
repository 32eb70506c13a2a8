"""A file of words in the making."""

import unicodedata


class Words(dict[str, set[str]]):
    """Spellings by their meaning, as docs/typed-values.md writes them."""

    def add(self, meaning: str, *spellings: str) -> None:
        for spelling in spellings:
            # CLDR has soft hyphens and no-break spaces.
            visible = "".join(letter for letter in spelling if unicodedata.category(letter) != "Cf")
            text = " ".join(visible.lower().split())
            if text and not set(text) & set("{|}"):
                self.setdefault(meaning, set()).add(text)


def is_unspaced(text: str) -> bool:
    """Whether it is in a script, such as Chinese, in which one character can be a word."""
    return any(unicodedata.east_asian_width(letter) == "W" for letter in text)
