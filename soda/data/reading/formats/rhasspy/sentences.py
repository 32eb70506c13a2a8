"""The lines of sentences.ini: an [Intent], then its sentences and its `name = rule`s.

Python's configparser, which Rhasspy uses, tells no line numbers, and takes `[the] lamp` for a section.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from soda.data.reading.collector import Collector
from soda.data.reading.formats.rhasspy.syntax import Compiler, Line
from soda.data.reading.source import Opener, Source
from soda.data.reading.templates.brackets import leaving_out_broken
from soda.data.reading.templates.parts import Template
from soda.locales.tags import tidy_locale

_SECTION = re.compile(r"\[([^\[\]|]+)\]\s*(?:[#;].*)?")
_RULE = re.compile(r"<?([^\s=()\[\]{}<>|]+)>?\s*=\s*(.*)")
_SETTING = re.compile(r"[\w.-]+\s*:\s.*|[\w.-]+")  # what other ini files hold besides `name = value`


@dataclass
class IniFile:
    opener: Opener  # for its slot files
    locale: str | None
    intents: list[tuple[Line, list[Line]]] = field(default_factory=list)  # each heading, and its sentences
    rules: dict[str, Line] = field(default_factory=dict)  # by Intent.name
    above_sections: list[Line] = field(default_factory=list)

    def holds_templates(self) -> bool:
        """Tells it from the settings of some program."""
        sentences = [line.text for _, lines in self.intents for line in lines]
        if any(not _SETTING.fullmatch(text) and "=" not in text for text in sentences):
            return True
        has_choices = any(re.search(r"\(.*\|.*\)", line.text) for line in self.rules.values())
        return has_choices or (bool(sentences) and not self.rules and all(":" not in text for text in sentences))


def parse(source: Source, opener: Opener) -> IniFile:
    found = IniFile(opener, _profile_locale(Path(source.name)))
    intent = ""
    open_rule, its_indent = None, 0
    for number, written in enumerate(source.lines(), 1):
        text, origin = written.strip(), source.at(number)
        indent = len(written) - len(written.lstrip())
        if not text or text.startswith(("#", ";")):
            continue
        if open_rule and indent > its_indent:
            found.rules[open_rule] = found.rules[open_rule]._replace(text=f"{found.rules[open_rule].text} {text}")
            continue
        open_rule = None
        if section := _SECTION.fullmatch(text):
            intent = section[1].strip()
            found.intents.append((Line(intent, intent, origin), []))
        elif not intent:
            found.above_sections.append(Line(text, "", origin))
        elif rule := _RULE.fullmatch(text):
            open_rule, its_indent = f"{intent}.{rule[1]}", indent
            found.rules[open_rule] = Line(rule[2], intent, origin)
        else:
            found.intents[-1][1].append(Line(text, intent, origin))
    return found


def _profile_locale(path: Path) -> str | None:
    """Rhasspy keeps each language in profiles/LANGUAGE."""
    folders = [folder for folder in path.absolute().parents if folder.parent.name == "profiles"]
    return tidy_locale(folders[0].name) if folders else None


def read(files: Sequence[IniFile], into: Collector) -> None:
    """Files use each other's rules, so they are read as one."""
    files = [file for file in files if into.locales.admit(file.locale, file.intents[0][0].origin)]
    rules = {name: line for file in files for name, line in file.rules.items()}
    with_rules = {line.intent for line in rules.values()}
    for file in files:
        compiler = Compiler(rules | file.rules, file.opener, into)
        for line in file.above_sections:
            into.note("lines left out", f"{line.text!r} stands under no [Intent].", line.origin)
        for heading, sentences in file.intents:
            # A section of rules alone is the usual way to share them.
            if not sentences and heading.intent not in with_rules:
                into.note_no_sentences(heading.intent, heading.origin)
            for line in sentences:
                with leaving_out_broken(line.origin, into):
                    into.templates.append(Template(line.intent, line.text, compiler.compile(line), line.origin))
