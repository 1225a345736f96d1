"""Teachers' sheets: headings and totals, endings, Anki, dictionaries and workbooks."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from harness.core.errors import UsageError
from harness.words.cleaning import clean
from harness.words.draft import Choices
from harness.words.workbooks import read_sheet


@pytest.fixture
def read(write):
    """The draft that a file gives. Rows are saved as a workbook."""

    def run(name, content, **choices):
        if isinstance(content, list):
            book = Workbook()
            for row in content:
                book.active.append(row)
            book.save(name)
        else:
            write(name, content)
        return clean(Path(name), Choices(**choices))[0]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "headword,pos,level\nsol,noun,B1\nmar,noun,B2\npan,noun,A1",
        "词,课\nsol,1\nmar,1\npan,2",
        "Lernwörter\nName:,Klasse:\nNomen,Artikel\nsol,el\nmar,el\npan,el",
        "token,count\nsol,12\nmar,7\npan,3\nTotal,22",
        "token,count\nsol,1.2E+01\nmar,7\npan,3\nTotal,2.2E+01",
        "Lp.;Wyraz;Cena\n1;sol;2\n2;mar;0,2\n3;pan;0,1\n;Razem;2,3",
        "Word,Hint\nsol,sun\nmar,sea\npan,bread\nAntal,3",
        "Word,Hint\nsol,sun\nWord,Hint\nmar,sea\npan,bread",
        "Tema,Voz\nmundo,sol\nmundo,mar\nmundo,pan",
        "n,word\n1,sol\n2,mar\n3,pan",
        "```\nword,hint\nsol,sun\nmar,sea\npan,bread\n```",
    ],
)
def test_headings_and_totals_are_not_words(text, read):
    draft = read("a.csv", text)
    assert draft.words == ["sol", "mar", "pan"]
    [warning] = draft.warnings
    assert re.findall("sol|mar|pan", warning) == ["sol", "pan"]


@pytest.mark.parametrize("numbers", [(1, 2, 3), (0, 5, 5), (4, 2, 9)])
def test_a_last_row_that_sums_nothing_plays(numbers, read):
    text = "word,n\nsol,{}\nmar,{}\npan,{}".format(*numbers)
    assert read("a.csv", text).words == ["sol", "mar", "pan"]


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("a.csv", "Woord;Vertaling\nHond;Dog\nKat;Cat", "`Woord, Vertaling`"),
        ("a.tsv", "كلمة\tمعنى\nقلم\tpen\nباب\tdoor", "`كلمة, معنى`"),
        ("a.txt", "kupu - tikanga\nkai - food\nwai - water", "`kupu, tikanga`"),
        ("a.txt", "gair,math,iaith\nci,enw,cy\nda,ans,cy", "`gair, math, iaith`"),
        ("a.xlsx", [["Állatok"], ["Kutya"], ["Macska"]], "`Állatok`"),
        ("a.csv", "Τίτλος\nΛΕΞΗ,ΤΙ\nΝΕΡΟ,WATER\nΦΩΣ,LIGHT", "`Τίτλος`, `ΛΕΞΗ, ΤΙ`"),
        (
            "a.csv",
            "Words,,\nčesky,anglicky,\npes,dog,x\nmyš,mouse,x",
            "`česky, anglicky`",
        ),
        ("a.csv", "word,uses\nsol,2\nmar,5\npan,1\nSumme,40", "`Summe, 40`"),
        ("a.xlsx", [["Word"], ["sol"], ["mar"], ["Total"]], "`Total`"),
        ("a.txt", "cat\nWeek2\ndog", "plays as a word: Week2"),
        ("a.txt", "hund\nLektion 2\nkatze\n3. Woche:\nmaus", "Lektion 2, Woche:"),
    ],
)
def test_a_row_that_may_be_a_heading_is_shown(name, content, shown, read, hangman):
    assert shown in "".join(read(name, content).account())  # as the playground shows it
    out = hangman("words", name, "--output", "new.txt").out
    assert any(line.startswith("Warning") and shown in line for line in out.split("\n"))


@pytest.mark.parametrize(
    ("text", "options"),
    [("#字,意\n水,water\n火,fire", {}), ("字,意\n水,water\n火,fire", {"column": "字"})],
)
def test_both_ways_to_mark_a_heading(text, options, read):
    assert read("a.csv", text, **options).words == ["水", "火"]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.csv"])
@pytest.mark.parametrize("row", ["{}", "{}\tOne, two.", "{};a, b", "{} = x"])
@pytest.mark.parametrize("plain", [0, 9])
def test_endings_are_left_out(name, row, plain, read):
    forms = {
        "die Lampe,-n": "die Lampe",
        "der Baum, ¨-e": "der Baum",
        "das Fenster, –": "das Fenster",
        "die Tür -en": "die Tür",
        "Lehrer/-in": "Lehrer",
        "redondo/a": "redondo",
    }
    lines = [row.format(entry) for entry in [*forms, *["gehen"] * plain]]
    assert read(name, "\n".join(lines)).words == [*forms.values(), *["gehen"] * plain]


def test_a_slash_starts_another_form_but_a_hyphen_belongs_to_the_word(read):
    text = "actor/actriz\nAC/DC\nT-shirt\nwell-known\nsol"
    assert read("a.txt", text).words == ["actor", *text.split()[1:]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "go\twent, gone\nsee, to\tsaw"),
        ("a.tsv", "go\twent, gone\nsee\nto"),
        ("a.csv", "go;went, gone\nsee, to;saw"),
    ],
)
def test_commas_in_cells_do_not_make_columns(name, text, read):
    assert read(name, text).words == ["go", "see", "to"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", '"ice\ncream"\n"tea\n(noun)"'),
        ("a.csv", '"ice\ncream","a\nb\nc"\ntea,"d\ne\nf"'),
        ("a.xlsx", [["ice\ncream"], ["tea\n(noun)"]]),
    ],
)
def test_a_cell_of_two_lines_is_one_entry(name, content, read):
    assert read(name, content).words == ["ice cream", "tea"]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        '"#Fq;x"\tLatin\t"<i style=""color: #f00;"">a</i>qua&nbsp;"\twater\tn\n'
        "kPdde\tVerbs\t<div>in</div><div>situ</div>[sound:s.mp3]\tin place\t\n",
        "<b>aqua</b>\twater\nin&#32;situ\tin place",
    ],
    ids=["export", "no headers"],
)
def test_ankis_notes(text, read):
    assert read("a.txt", text).text() == "aqua\nin situ\n"


@pytest.mark.parametrize(
    ("affixes", "allowed", "forbidden"),
    [
        ("FORBIDDENWORD !", "AB", "A!"),
        ("FLAG long\nFORBIDDENWORD Fw", "aFwb", "abFw"),
        ("FLAG num\nFORBIDDENWORD 6", "16,60", "1,6"),
        ("\ufeffFLAG UTF-8\nFORBIDDENWORD ý", "Ýy", "Aý"),
        ("FORBIDDENWORD w\nAF 2\nAF Aw # 1\nAF AB # 2", "2", "1"),
        ("FLAG num\nFORBIDDENWORD 2\nAF 2\nAF 7,2\nAF 7", "2", "1"),
    ],
)
def test_a_dictionarys_forbidden_forms_are_left_out(
    affixes, allowed, forbidden, read, write
):
    write("a.aff", f"{affixes}\nSET UTF-8\n")
    text = f"3\nreceive/{allowed}\nrecieve/{allowed}\nrecieve/{forbidden} po:verb\n"
    draft = read("a.dic", text)
    assert (draft.words, draft.warnings) == (["receive"], [])
    assert "Left out forms that the .aff file forbids (1): recieve" in draft.account()


def test_a_dictionary_without_its_affix_file_is_warned_of(read):
    assert "its .aff file" in read("a.dic", "1\nrecieve/!\n").warnings[0]


def test_a_hidden_sheet_is_read_only_by_name():
    book = Workbook()
    book.active.append(["secret"])
    book.create_sheet("Empty")
    book.create_sheet("Words").append(["sol"])
    book.active = 2
    book["Sheet"].sheet_state = "hidden"
    book.save("a.xlsx")
    assert clean(Path("a.xlsx"), Choices())[0].words == ["sol"]
    assert clean(Path("a.xlsx"), Choices(sheet="Sheet"))[0].words == ["secret"]
    with pytest.raises(UsageError, match="choose from Sheet, Empty, Words"):
        clean(Path("a.xlsx"), Choices(sheet="Other"))


def workbook(cells, number_format="General"):
    book = Workbook()
    for place, value in cells.items():
        book.active[place] = value
        book.active[place].number_format = number_format
    book.save("a.xlsx")
    return "a.xlsx"


@pytest.mark.parametrize(
    "places", ["A1 Z1048576", "A1 XFD1048576", "Z1048576", "XFD1048576"]
)
def test_a_stray_cell_far_away_is_refused(places, hangman):
    status, _, err = hangman("words", workbook(dict.fromkeys(places.split(), "sol")))
    assert status == 2
    assert "its cells reach too far" in err


@pytest.mark.parametrize("columns", [25, 16383])
def test_a_stray_cell_in_an_ods_file_is_refused(columns, hangman):
    word = '<table:table-cell office:value-type="string" office:string-value="sol"/>'
    gap = f'<table:table-cell table:number-columns-repeated="{columns}"/>'
    with zipfile.ZipFile("a.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<table:table table:name="S"><table:table-row>{word}</table:table-row>'
            f'<table:table-row table:number-rows-repeated="1048574">{gap}</table:table-row>'
            f"<table:table-row>{gap}{word}</table:table-row></table:table>",
        )
    assert "its cells reach too far" in hangman("words", "a.ods").err


def test_a_number_formatted_as_a_date_after_9999_does_no_harm():
    """python-calamine 0.3 panicked on it."""
    name = workbook({"A1": "sol", "B1": 3_000_000}, "yyyy-mm-dd")
    assert clean(Path(name), Choices())[0].words == ["sol"]


def test_a_panic_gives_a_message(monkeypatch):
    def panic(_):
        raise BaseException("index out of range")

    monkeypatch.setattr("harness.words.workbooks.load_workbook", panic)
    with pytest.raises(UsageError, match=r"as a workbook \(index out of range\)"):
        read_sheet(Path(workbook({"A1": "sol"})), None, 2**20)


def test_an_error_that_is_not_calamines_own_gives_a_message(hangman):
    status, _, err = hangman("words", workbook({"A1": "sol", "B1": 1e13}, "[h]:mm"))
    assert status == 2
    assert "cannot be read as a workbook" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_failed_write_leaves_nothing_and_can_be_tried_again(hangman, write):
    arguments = ["words", write("a.txt", "harbour\n" * 2000), "--output", "out/new.txt"]
    Path("out").mkdir()
    limited = ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh", sys.executable, "-B"]
    failed = subprocess.run(
        [*limited, "-m", "harness", *arguments], capture_output=True, text=True
    )
    assert failed.returncode == 2
    assert "cannot write out/new.txt" in failed.stderr
    assert list(Path("out").iterdir()) == []
    assert hangman(*arguments).status == 0
    assert Path("out/new.txt").read_text() == "harbour\n" * 2000
