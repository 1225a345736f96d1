"""Play, in real Chromium."""

from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from harness.core.catalog import VARIANTS, families, shipped, variants
from harness.core.keys import spell
from harness.core.model import predict
from harness.core.scenario import Scenario

pytestmark = pytest.mark.thorough

PHONE = {
    "viewport": {"width": 390, "height": 800},
    "has_touch": True,
    "is_mobile": True,
}


def screen(page):
    return page.locator(".play .game:not([aria-busy]) .screen").text_content()


def offer_words(page, words, language=""):
    page.get_by_role("button", name="Your own words").click()
    page.get_by_label("Words", exact=True).fill(words)
    page.get_by_label("Language").select_option(language)
    page.get_by_role("button", name="Play", exact=True).click()


def use_words(page, words, language=""):
    offer_words(page, words, language)
    expect(page.locator("dialog")).to_have_count(0)


def open_list(page, file):
    page.get_by_role("button", name="Your own words").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(file)


def keys(page, which=""):
    screen(page)
    return "".join(page.locator(f".keyboard button{which}").all_text_contents())


def test_a_game_is_played_by_keyboard_and_looked_into(tab):
    page = tab()
    use_words(page, "noon")
    page.keyboard.type("zo\n")
    assert screen(page).startswith("O,Z(9 guesses left)")
    page.keyboard.type("n\n")
    assert screen(page) == "You win!\nWord was NOON\n"
    page.get_by_role("link", name="Look inside this game").click()
    expect(page.locator(".state.a .changed").first).to_contain_text("['Z', 'O', 'N']")


@pytest.mark.parametrize(("game", "ending"), [("gallows", "\n"), ("banner", "")])
def test_every_variant_takes_over_a_game_and_prints_the_contract(tab, game, ending):
    typed = [letter + ending for letter in "ezq"]
    words = (VARIANTS / "words.txt").read_text(encoding="utf-8")
    expected = (
        predict(Scenario(game=game, words=words, seed="7"), map(spell, typed))
        .turns[-1]
        .shown
    )
    page = tab(f"#play?game={game}&seed=7")
    page.get_by_label("Your guess").press_sequentially("".join(typed))
    for family, names in families().items():
        group = page.get_by_role("group", name=family)
        assert group.get_by_role("link").all_text_contents() == names
    for name, path in variants().items():
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator(".styles [aria-current]")).to_have_text(name)
        assert screen(page) == expected, name
        if name in shipped():
            link = page.get_by_role("link", name=f"Read about {name}")
            assert link.get_attribute("href") == f"#read?page=styles/{name}"
        assert (
            page.locator(".play .line").all_text_contents()
            == path.read_text(encoding="utf-8").splitlines()
        )


def test_a_phone_taps_the_letters_of_its_own_list(profile, site):
    with profile(**PHONE) as context:
        page = context.new_page()
        page.goto(site)
        use_words(page, "\ufeff# Greek\r\nγάτα\r\n")
        for letter in "γατ":
            page.locator(".keyboard").get_by_text(letter, exact=True).tap()
        assert screen(page).startswith("You win!")
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_list_is_opened_as_notepad_saves_it(tab, write):
    page = tab()
    open_list(page, write("zoo.txt", "otter\r\n".encode("utf-16")))
    expect(page.get_by_label("Words", exact=True)).to_have_value("otter\n")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_label("Word list")).to_have_value("zoo.txt")
    page.get_by_role("button", name="Give up").click()
    assert screen(page) == "\nWord was OTTER\n"


def test_a_list_is_cleaned_for_its_language_and_gets_its_whole_alphabet(tab):
    page = tab()
    use_words(page, "1. año (m.): year", "es")
    assert keys(page) == "abcdefghijklmnñopqrstuvwxyz"
    page.keyboard.type("a\n")
    page.get_by_label("Your guess").fill("ÓÑ")
    page.keyboard.press("Enter")
    assert screen(page) == "You win!\nWord was AÑO\n"
    assert keys(page, "[aria-pressed=true]") == "año"

    use_words(page, "кот", "ru")
    assert keys(page) == "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    use_words(page, "わん", "ja")
    for letter in "わん":
        page.get_by_role("button", name=letter, exact=True).click()
    assert screen(page).startswith("You win!")


def test_a_refused_list_stays_in_the_box_and_is_not_saved(tab):
    page = tab("#play?game=banner")
    words, report = page.get_by_label("Words", exact=True), page.locator(".report")
    offer_words(page, "123")
    expect(report).to_contain_text("found no words")
    words.fill("año\n(a<i>b) dog")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(report).to_contain_text("banner needs a word of six letters")
    page.get_by_role("button", name="Cancel").click()
    assert page.get_by_label("Word list").locator("option").count() == 1

    page.get_by_label("Game", exact=True).select_option("gallows")
    page.get_by_role("button", name="Your own words").click()
    expect(words).to_have_value("año\n(a<i>b) dog")
    expect(report).to_contain_text("año plays as ANO")
    expect(report).to_contain_text("Left out HTML (1): <i>")


def test_a_list_that_was_saved_uncleaned_plays_as_before(tab):
    page = tab()
    page.evaluate(
        "localStorage['hangman-styles/1/old.txt'] = '1. año';"
        "localStorage['hangman-styles/1/rows.txt'] = 'sun,sol'"
    )
    page.goto(page.url.partition("#")[0] + "#play?list=old.txt&seed=1&quit=1")
    page.reload()
    assert screen(page) == "\nWord was ANO\n"
    assert keys(page) == ascii_lowercase
    page.get_by_label("Word list").select_option("rows.txt")
    assert "'rows.txt': 'SUN,SOL' is a row" in screen(page)


def test_after_a_choice_in_a_dropdown_keys_go_to_the_game(tab):
    page = tab("#play?seed=7")
    games = page.get_by_label("Game", exact=True)
    games.focus()
    for key, game in ("ArrowDown", "banner"), ("ArrowUp", "gallows"), ("b", "banner"):
        page.keyboard.press(key)
        expect(games).to_have_value(game)
    for choose in games.click, lambda: games.press("Enter"):
        choose()
        expect(page.locator("select:open")).to_have_count(1)
        page.keyboard.press("Enter")
        expect(page.locator("select:open")).to_have_count(0)
        guesses = page.url.count("guess=g")
        page.keyboard.press("g")
        assert page.url.count("guess=g") == guesses + 1
        assert games.input_value() == "banner"


def test_reload_and_back_restore_a_game(tab):
    page = tab("#play?seed=7&program=logic")
    page.get_by_role("button", name="e", exact=True).click()
    before = screen(page)
    page.get_by_label("Game", exact=True).select_option("banner")
    page.reload()
    assert "Board:" in screen(page)
    page.go_back()
    expect(page.get_by_label("Game", exact=True)).to_have_value("gallows")
    assert screen(page) == before
    assert page.locator(".keyboard [aria-pressed=true]").all_text_contents() == ["e"]
    assert page.locator(".styles [aria-current]").text_content() == "logic"


def test_keys_typed_while_python_loads_count_but_not_past_the_end(tab, context):
    held = []
    context.route("**/harness.zip", lambda route: held.append(route))
    with context.expect_event("request", lambda r: r.url.endswith("harness.zip")):
        page = tab("#play?game=banner&seed=7")
    page.get_by_label("Your guess").press_sequentially("abcdefghijklmnopqrstuvwxyz")
    expect(page.locator(".play .screen")).to_have_text("Python is loading…")
    expect(page.locator(".play .code")).to_contain_text("def record_guess")
    held[0].continue_()
    assert "The word was" in screen(page)
    assert "guess=a" in page.url
    assert "guess=z" not in page.url


@pytest.mark.parametrize("address", ["program=lost.py", "list=lost.txt"])
def test_a_file_that_a_link_did_not_carry_is_named(tab, address):
    said = tab(f"#play?{address}").locator(".play .trouble")
    expect(said).to_contain_text(f"{address.partition('=')[2]} is not in this browser")


def test_a_file_that_is_not_text_is_refused_inside_the_dialog(tab, write):
    page = tab()
    open_list(page, write("old.txt", "año".encode("latin-1")))
    expect(page.locator("dialog .report")).to_contain_text("old.txt was not opened")
    expect(page.locator(".notice")).to_have_count(0)
