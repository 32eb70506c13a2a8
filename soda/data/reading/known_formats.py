"""What to tell the user about a file that is in no format that SoDA reads."""

import re

FORMATS_READ = (
    "SoDA reads JSON Lines, CSV, TSV, Excel, CoNLL, function definitions, logs of calls, "
    "intents.json with tags and patterns, Rasa, Snips, Dialogflow ES and CX, LUIS, CLU, Alexa, nlp.js, "
    "Home Assistant, Rhasspy, Rhino, doccano, Label Studio, "
    "and the layouts of ATIS, SNIPS, MASSIVE and CLINC150: see docs/data-formats.md."
)

_CONVERT = "Convert it to CSV or JSON Lines."
CURE_BY_SUFFIX = {
    ".numbers": "Export the sheet as Excel or CSV.",
    ".lu": "Export the LUIS app as JSON, or convert it with `bf luis:convert`.",
    ".blob": "Export the Dialogflow CX agent as JSON.",
    ".rhn": "Export the Rhino context as YAML.",
    **dict.fromkeys((".gz", ".tgz", ".tar", ".7z", ".zip"), "Unpack it first."),
    **dict.fromkeys((".parquet", ".arrow", ".xml", ".conllu", ".chatito", ".chatette", ".aiml"), _CONVERT),
}

_TELLTALES = {
    "IBM Watson": r'"(dialog_nodes|counterexamples)"\s*:',
    "Amazon Lex": r'AWS::Lex::Bot|"sampleUtterances"\s*:',
}


def why_not_read(suffix: str, text: str = "") -> str:
    if suffix in CURE_BY_SUFFIX:
        return f"The format is unknown to SoDA. {CURE_BY_SUFFIX[suffix]}"
    for tool, telltale in _TELLTALES.items():
        if re.search(telltale, text):
            return f"The format is unknown to SoDA: it looks like that of {tool}. {_CONVERT}"
    return "The format is unknown to SoDA."
