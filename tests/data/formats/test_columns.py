"""CoNLL, CSV and TSV."""

import pytest

from soda.errors import DataError
from tests.data.files import marked, noted

ROWS = [("hi, [Ann](name)", "greet"), ("bye", "leave")]


@pytest.mark.parametrize("name", ["a.bio", "a.txt", "a.tsv", "eng.train"])
@pytest.mark.parametrize(
    "text",
    [
        "New B-c\nYork I-c\nOslo B-c\n# O\n",
        "New I-c\nYork I-c\nOslo B-c\n# O\n",
        "New\tB-c\nYork\tE-c\nOslo\tS-c\n#\tO\n",
        "B-c\tNew\nL-c\tYork\nU-c\tOslo\nO\t#\n",
        "# a comment\n1 New B-c\n2 York I-c\n3 Oslo B-c\n4 # O\n",
        "-DOCSTART- -X- O O\n\nNew N B-NP B-c\nYork N I-NP I-c\nOslo N I-NP B-c\n# S O O\n",
    ],
)
def test_every_tag_scheme_and_column_order_gives_the_same_spans(read, name, text):
    assert marked(read({name: text}).unsplit) == [("[New York](c) [Oslo](c) #", None)]


def test_xsid_keeps_its_own_spacing_and_may_have_the_intent_in_a_column(read):
    text = "# text = Rain today?\n1\tRain\tw/find\tB-w/a\n2\ttoday\tw/find\tO\n3\t?\tw/find\tO\n"
    assert marked(read({"a.conll": text}).unsplit) == [("[Rain](w/a) today?", "w/find")]


@pytest.mark.parametrize(
    ("line", "message"), [("d", ":4: The line has 1 columns"), ("d city", ":4: 'city' is not a tag")]
)
def test_a_bad_conll_line_is_named(read, line, message):
    with pytest.raises(DataError, match=message):
        read({"a.conll": f"a O\nb O\nc O\n{line}\n"})


@pytest.mark.parametrize(
    "text",
    [
        "text;intent\nhi, [Ann](name);greet\nbye;leave\n",
        'sep=;\n"Text";"Intent"\n"hi, [Ann](name)";"greet"\n"bye";"leave"\n',
        ' LABEL , Utterance \ngreet, "hi, [Ann](name)"\nleave, bye\n',
        'Our intents; draft 2,,\n,,\ntext,category,\n\n"hi, [Ann](name)",greet,\n,,\nbye,leave,\n',
        'id,texto,label,intent\n1,"hi, [Ann](name)",0,greet\nid,texto,label,intent\n2,bye,1,leave\n',
        "text\tintent\nhi, [Ann](name)\tgreet\nbye\tleave\n",
    ],
)
def test_a_sheet_is_the_same_however_it_was_laid_out(read, text):
    assert marked(read({"a.csv": text}).unsplit) == ROWS


def test_columns_that_cannot_be_told_are_asked_for(read):
    files = {"a.csv": 'said,meant\n"hi, [Ann](name)",greet\nbye,leave\n'}
    with pytest.raises(DataError, match=r"\['said', 'meant'\]\. Pass --text-column and --intent-column"):
        read(files)
    assert marked(read(files, text_column="Said", intent_column="2").unsplit) == ROWS
    with pytest.raises(DataError, match="Pass --intent-column"):
        read({"a.csv": "text,label,category\nhi,a,b\n"})


def test_columns_given_by_number_need_no_header(read):
    dataset = read({"a.csv": "greet,hi\ngreet,hey\n"}, text_column="2", intent_column="1")
    assert marked(dataset.unsplit) == [("hi", "greet"), ("hey", "greet")]


def test_a_quote_in_unquoted_tsv_swallows_no_rows(read):
    dataset = read({"a.tsv": 'intent\ttext\na\t"hello\nb\tmake it 12"\nc\t"so" it is\n'})
    assert marked(dataset.unsplit) == [('"hello', "a"), ('make it 12"', "b"), ('"so" it is', "c")]


@pytest.mark.parametrize(
    ("rows", "message"), [("hi, you,greet\n", ":3: The row has more cells"), ('"hi,greet\nb,c\n', ":3: The row cannot")]
)
def test_a_row_that_could_be_misread_is_refused(read, rows, message):
    with pytest.raises(DataError, match=message):
        read({"a.csv": f"text,intent\na,b\n{rows}"})


def test_what_a_sheet_leaves_out_is_reported_and_its_split_column_is_used(read):
    dataset = read({"a.csv": 'Title\ntext,intent,split,who\n"a\nb",x,train,me\nc,,train\n,x\nd,x,Test\n'})
    assert {split: marked(examples) for split, examples in dataset.splits.items()} == {
        "train": [("a\nb", "x")],
        "test": [("d", "x")],
    }
    assert noted(dataset) == [
        ("rows above the header left out", 1),
        ("columns left out", 2),
        ("rows without a label left out", 5),
        ("empty sentences left out", 6),
    ]


def test_a_misspelt_tag_in_a_sheet_is_named_and_a_column_of_other_tags_is_left_out(read):
    with pytest.raises(DataError, match=r"a\.csv:3: 'B_city' is not a tag"):
        read({"a.csv": "text,intent,slots\nto Rome,go,O B-city\nto Bern,go,O B_city\n"})
    dataset = read({"a.csv": "text,intent,tags\nto Rome,go,travel E-mail\nto Bern,go,travel\n"})
    assert noted(dataset) == [("columns left out", 1)]


def test_a_sheet_with_only_slots_may_have_ids_and_splits_but_no_unknown_column(read):
    dataset = read({"a.csv": "ID,text,split\n1,to [Rome](city),train\n"})
    assert marked(dataset.unsplit) == [("to [Rome](city)", None)]
    with pytest.raises(DataError, match="Pass --intent-column"):
        read({"a.csv": "meant,text\ngo,to [Rome](city)\n"})


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        *[(text, True) for text in ("[Rome] (city)", "[Rome(city)", "Rome](city)", "(Rome)[city]")],
        *[(text, True) for text in ("去[北京]（city）", "去【北京】（city）")],
        *[(text, False) for text in ("play [live] now", "is [f(x)] odd", "[f(x)](formula)", "[Rome](city) (soon)")],
    ],
)
def test_a_mark_that_is_nearly_right_is_reported(read, text, warns):
    assert noted(read({"a.csv": f"text,intent\n{text},go\n"})) == [("marks read as plain text", 2)] * warns


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.txt"])
@pytest.mark.parametrize("delimiter", ";,\t|")
def test_a_table_with_tags_is_not_taken_for_conll(read, name, delimiter):
    text = "text;intent;slots\nto rome;go;O B-city\nto bern;go;O B-city\nhi;greet;O\n".replace(";", delimiter)
    assert marked(read({name: text}).unsplit) == [("to [rome](city)", "go"), ("to [bern](city)", "go"), ("hi", "greet")]


@pytest.mark.parametrize("space", [" \t", "  ", "\t", "\u3000 ", "\xa0\t"])
def test_a_conll_token_may_be_a_space(read, space):
    text = f"to\tO\n{space}O\nNew\tB-c\n{space}I-c\nYork\tI-c\n{space}B-c\nUlm\tI-c\n"
    assert marked(read({"a.conll": text}).unsplit) == [("to [New York](c) [Ulm](c)", None)]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("patterns", "hi|hey, you | yo"),
        ("Examples", "hi\nhey, you\nyo"),
        ("utterances", "hi; hey, you; yo"),
        ("text", "['hi', 'hey, you', 'yo']"),
    ],
)
def test_a_cell_may_hold_all_the_sentences_of_its_intent(read, column, cell):
    dataset = read({"a.csv": f'intent,{column}\na,"{cell}"\nb,"{cell}"\n'})
    assert marked(dataset.unsplit) == [(text, intent) for intent in "ab" for text in ("hi", "hey, you", "yo")]
    assert noted(dataset) == [("cells read as several sentences", 2)]


@pytest.mark.parametrize(("column", "cell"), [("text", "hi|hey"), ("patterns", "hi, hey, yo")])
def test_a_cell_that_may_hold_several_sentences_is_left_whole_and_named(read, column, cell):
    dataset = read({"a.csv": f'intent,{column}\na,"{cell}"\nb,"{cell}"\n'})
    assert (len(dataset.unsplit), noted(dataset)) == (2, [("cells that may hold several sentences", 2)])
