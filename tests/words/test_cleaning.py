"""`hangman words FILE --output NEW`: files as teachers have them."""

import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from harness.core.errors import UsageError
from harness.words.cleaning import clean
from harness.words.draft import Choices
from harness.words.languages import LANGUAGES
from support.folding import fold
from support.wordlist import read_entries

WORDS = ["Zebra", "café", "ice cream"]
TEXTEDIT = r"""{\rtf1\ansi\ansicpg1252\cocoartf2761
{\fonttbl\f0\fswiss\fcharset0 Helvetica;}
{\colortbl;\red255\green255\blue255;}
\pard\tx566\pardirnatural

\f0\fs24 \cf0 Zebra\
caf\'e9\
ice cream}"""
WORDPAD = (
    r"{\rtf1\ansi\deff0{\fonttbl{\f0\fnil\fcharset0 Calibri;}}{\*\generator Riched20}"
    r"\uc1\pard\f0 Zebra\par caf\u233?\par ice \b cream\b0\par}" + "\r\n\0"
)
LINES = "Zebra\r\ncafé\r\nice cream\r\n"
FILES = {
    "notes.txt": (
        "Zebra (noun, animal)\n[a] café\nice cream (a (cold) one)",
        "(noun, animal)",
    ),
    "lettered.txt": ("a) Zebra\nb)\tcafé\n(c) ice cream", "a), b)"),
    "bullets.txt": ("•\tZebra\n- café\n3. ice cream\n42", "no letter (1): 42"),
    "glossary.txt": (
        "Zebra: cebra, f.\ncafé - bar\nice cream = helado",
        "left out B (cebra",
    ),
    "commas.txt": ("Zebra, café, ice cream", "every word"),
    "some-commas.txt": ("Zebra; café\nice cream", "`Zebra; café`"),
    "comma.csv": (
        'id,hint,Word\n1,"a, b",Zebra\n2,"c\nd",café\n3,e,"ice cream"',
        "column C (Word)",
    ),
    "semi.csv": (
        "Week 3\n\n#;Animal\n1;Zebra\n2;café\n3;\n4;ice cream",
        "column empty (1): 3",
    ),
    "excel.csv": ("sep=;\nZebra;a, b\ncafé;c, d\nice cream;e", "left out B"),
    "one.csv": ("word\nZebra\ncafé\nice cream", "`word` for a heading"),
    "tabs.tsv": ('Zebra\t"big" one\ncafé\t"x\nice cream\ty', "quotes do not pair"),
    "array.json": (json.dumps(WORDS), "JSON"),
    "object.json": (
        json.dumps({"title": "x", "tags": ["y"], "data": {"words": WORDS}}),
        "title, tags",
    ),
    "groups.json": (json.dumps({"a": WORDS[:1], "b": WORDS[1:]}), "(group)"),
    "keys.json": (json.dumps(dict.fromkeys(WORDS, "hint")), "column A (key)"),
    "records.json": (json.dumps([{"hint": "x", "word": w} for w in WORDS]), "B (word)"),
    "pairs.json": (json.dumps(list(enumerate(WORDS))), "column B"),
    "fenced.txt": (f"```json\n// mine\n{json.dumps({'words': WORDS})}\n```", "JSON"),
    "lines.jsonl": ("\n".join(json.dumps({"term": w}) for w in WORDS), "JSON"),
    "textedit.txt": (TEXTEDIT, "RTF"),
    "wordpad.rtf": (WORDPAD, "RTF"),
    "en.dic": ("3\nZebra/MS\ncafé po:noun\nice cream/M\tst:x\n", "hunspell"),
    "latin.txt": (LINES.encode("latin-1"), "which gives café"),
    "little.txt": (LINES.encode("utf-16-le"), "3 words"),
    "big.txt": (LINES.encode("utf-16-be"), "3 words"),
    "marked.txt": (LINES.encode("utf-16"), "3 words"),
}


@pytest.fixture
def cleaned(hangman):
    """The words of the list that was written, and what was said of it."""

    def run(*arguments):
        status, out, err = hangman("words", *arguments, "--output", "new.txt")
        assert status == 0, err
        lines = Path("new.txt").read_text(encoding="utf-8").splitlines()
        words = [line for line in lines if not line.startswith("#")]
        assert list(map(letters, read_entries("new.txt"))) == [
            letters(fold(w)) for w in words
        ]
        assert f"gallows  {len(words):,} word" in out
        return words, out

    return run


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_its_words_and_says_how(name, cleaned, write):
    content, said = FILES[name]
    words, out = cleaned(write(name, content))
    assert words == WORDS
    assert said in out


@pytest.mark.parametrize(
    ("text", "options", "number"),
    [
        ("apple banana cherry", [], 3),
        ("apple banana " * 500, [], 1000),
        ("apple, banana, fig,\ncherry, date", [], 5),
        ("ice cream", [], 1),
        ("cat dog cow\npig hen", [], 2),
        ("cat dog cow\npig hen", ["--split"], 5),
    ],
)
def test_many_words_on_a_line(text, options, number, cleaned, write):
    assert len(cleaned(write("a.txt", text), *options)[0]) == number


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("luna", ["sol", "mar"]),
        ("B", ["Luna", "sol", "mar"]),
        ("2", ["Luna", "sol", "mar"]),
        ("all", ["moon", "Luna", "sun", "sol", "sea", "mar"]),
    ],
)
def test_a_column_by_name_letter_or_number(column, words, cleaned, write):
    table = write("a.csv", "moon,Luna\nsun,sol\nsea,mar")
    assert cleaned(table, "--column", column)[0] == words


def test_capitals_above_small_letters_are_a_header(cleaned, write):
    assert cleaned(write("a.csv", "Pet,Cry\ncat,mew\ndog,yap"))[0] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("options", "words", "said"),
    [
        ([], ["año", "true"], "column C (Word)"),
        (["--column", "d"], ["year"], "column empty (1)"),
        (["--sheet", "More"], ["sol"], "left out Sheet"),
    ],
)
def test_a_workbook(options, words, said, cleaned):
    book = Workbook()
    for row in ["Week 3"], [], [None, "No", "Word", "Meaning"]:
        book.active.append(row)
    book.active.append([None, 1, "año", "year"])
    book.active.append([None, 2, True])
    book.create_sheet("More").append(["sol"])
    book.save("a.xlsx")
    found, out = cleaned("a.xlsx", *options)
    assert found == words
    assert said in out


SPANISH = (
    "mañana árbol pájaro niño corazón canción montaña lápiz araña jardín señor camión"
)
TURKISH = "şık ağaç okul köpek kedi çiçek güneş kuş ışık kitap öğrenci dağ balık yıldız"
RUSSIAN = "яблоко собака кошка молоко дерево"


@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        (SPANISH, "cp1252", []),
        (SPANISH, "mac-roman", []),
        ("Grüße Mädchen schön", "cp850", []),
        ("żółć książka", "cp1250", []),
        (TURKISH, "cp1254", []),
        ("чайка ёж", "cp1251", []),
        (RUSSIAN, "koi8-r", []),
        ("שלום ספר בית כלב חתול", "cp1255", []),
        ("사과 학교 친구 가족 선생님", "cp949", []),
        ("りんご みかん", "cp932", []),
        # Without a language, these lists are too short, or too uniform, to guess.
        ("año café über", "cp1252", ["--language", "es"]),
        ("koń", "cp1250", ["--language", "pl"]),
        ("şık ağaç", "cp1254", ["--language", "tr"]),
        ("ねこ いぬ さくら やま かわ うみ そら ほん", "cp932", ["--language", "ja"]),
        (RUSSIAN, "koi8-r", ["--language", "ru"]),
        ("чайка ёж", "koi8-r", ["--encoding", "koi8-r"]),
    ],
)
def test_encodings(text, encoding, options, cleaned, write):
    data = text.replace(" ", "\n").encode(encoding)
    words, out = cleaned(write("a.txt", data), *options)
    assert words == text.split()
    assert (f"Guessed the encoding {encoding}" in out) == ("--encoding" not in options)


@pytest.mark.parametrize("options", [[], ["--language", "pl"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "words",
    [["é"], ["BMW", "año"], ["a~{bc~}d", "e+AGk-f"], ["plain"] * 50_000 + ["año"]],
    ids=["one letter", "like a bitmap", "like an escape", "late accent"],
)
def test_unicode_is_never_taken_for_anything_else(
    words, encoding, options, cleaned, write
):
    found, out = cleaned(write("a.txt", "\n".join(words).encode(encoding)), *options)
    assert (found, "Guessed" in out) == (words, False)


def test_a_dictionary_takes_its_encoding_from_beside_it(cleaned, write):
    write("ru.aff", "# ru\nSET KOI8-R\n")
    dictionary = write("ru.dic", "1\n\tLicence: BSD\nчайка/I\n".encode("koi8-r"))
    assert "encoding koi8-r" in cleaned(dictionary)[1]
    assert Path("new.txt").read_text(encoding="utf-8") == "# Licence: BSD\nчайка\n"


@pytest.mark.parametrize("row", ["{}", "{},gloss", "{}: gloss"])
def test_comments_stay_in_their_places(row, cleaned, write):
    text = '# © Ana, "CC0"\n# letters: ñ\n{}\n# Week 2; nouns\n{}\n'
    cleaned(
        write("a.txt", text.format(row.format("año"), row.format("sol"))),
        "--language",
        "es",
    )
    assert Path("new.txt").read_text(encoding="utf-8") == text.format("año", "sol")


@pytest.mark.parametrize(
    ("code", "word", "plays"),
    [
        ("es", "añó", "AÑO"),
        ("de", "Grüße", "GRÜẞE"),
        ("sv", "blåbär", "BLÅBÄR"),
        ("fi", "yö", "YÖ"),
        ("ru", "чайка", "ЧАЙКА"),
        ("tr", "ışık", "IŞIK"),
        ("pl", "żółć", "ŻÓŁĆ"),
        ("ja", "りんご", "りんご"),
        ("fr", "été", "ETE"),
    ],
)
def test_a_language_keeps_its_letters(code, word, plays, cleaned, write):
    _, out = cleaned(write("a.txt", word), "--language", code)
    assert read_entries("new.txt") == [plays]
    assert "Folding" not in out


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_languages_encoding_holds_its_letters(language):
    lost = [c for c in language.kept if not c.encode(language.encodings[0], "ignore")]
    assert set(lost) <= set("ゔヷヸヹヺ")


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.txt", b"%PDF-1.7\n", [], "copy all"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0", [], "Save As > Plain Text"),
        ("a.xls", b"\xd0\xcf\x11\xe0\0", [], "Save As > CSV"),
        ("a.numbers", b"PK\3\4\0", [], "Export To > CSV"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\1\0\0\0\2\0", [], "not text"),
        ("a.txt", "<!DOCTYPE html><p>sun", [], "in a browser"),
        ("a.txt", "# nothing\n42", [], "no words"),
        ("a.json", '{"words": ["a",\n]}', [], "line 2"),
        ("a.json", "[" * 5000, [], "nest too deeply"),
        ("a.csv", "word,hint\nsun,sol", ["--column", "z"], "A (word), B (hint)"),
        ("a.csv", "word,hint\n,sol", [], "column word is empty"),
        ("a.csv", "word,hint\n", [], "no words"),
        ("a.txt", "sun", ["--sheet", "x"], "not a workbook"),
        ("a.txt", "sun", ["--encoding", "klingon"], "not a known encoding"),
        ("a.txt", b"a\xf1o", ["--encoding", "utf-8"], "not in utf-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_gets_its_next_step(
    name, content, options, cause, hangman, write
):
    status, out, err = hangman(
        "words", write(name, content), *options, "--output", "new"
    )
    assert (status, out) == (2, "")
    assert name in err
    assert cause in err
    assert not Path("new").exists()


def test_a_renamed_word_document_is_known_by_its_contents(hangman):
    with zipfile.ZipFile("a.txt", "w") as archive:
        archive.writestr("word/document.xml", "")
    assert "in Word" in hangman("words", "a.txt").err


def test_nothing_is_overwritten(hangman, write):
    assert hangman("words", write("a.txt", "a, b"), "--output", "a.txt").status == 2
    assert Path("a.txt").read_text() == "a, b"


PIECES = [*'\n\n\n\r\t ,;:|/\\#"()[]{}-1.\x1b\u2028\u0301', "sun", "año", "ß", "word"]
JSON = st.recursive(
    st.sampled_from([None, 1, *PIECES, "\0", "\ud83d"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(PIECES), inner),
    max_leaves=8,
)


@given(st.lists(st.sampled_from(PIECES)).map("".join) | JSON.map(json.dumps))
def test_any_file_gives_a_message_or_a_list_that_reads_back(text):
    Path("a.txt").write_bytes(text.encode())
    try:
        draft, result = clean(Path("a.txt"), Choices())
    except UsageError:
        return
    Path("new.txt").write_bytes(draft.text().encode())
    assert read_entries("new.txt") == result.entries
    assert [letters(entry) for entry in result.entries] == [
        letters(fold(word)) for word in draft.words
    ]


def letters(text):
    return "".join(filter(str.isalpha, text))
