"""Look inside with Python at hand: one's own guesses, and one's own program."""

import pytest
from learner import rewrite, start
from playwright.sync_api import expect

from harness.core.catalog import variants

pytestmark = pytest.mark.thorough

COUNTER = """\
total = 0
while True:
    print(f"<b>{total}</b>")
    typed = input()
    total += int(typed)
"""


def settled(page):
    expect(page.locator(".inside [aria-busy]")).to_have_count(0)
    return page


def seen(page, side):
    """The state, what is marked in it, and what is marked in the code."""
    parts = f".{side} .panels", f".{side} .panels .fresh", f".{side} .line .ran"
    return ["".join(settled(page).locator(p).all_text_contents()) for p in parts]


def guess(page, typed):
    page.get_by_label("Your guess").fill(typed)
    page.keyboard.press("Enter")
    settled(page)


def with_own_program(tab, source):
    page = start(tab("#build"))
    rewrite(page, source)
    page.get_by_role("link", name="Look inside", exact=True).click()
    page.get_by_label("The first program", exact=True).select_option("mine.py")
    return settled(page)


@pytest.mark.parametrize(
    ("game", "guesses"), [("gallows", ["e", "z", "e", "q a"]), ("banner", "ezeq")]
)
def test_each_variant_shows_in_the_browser_the_state_that_was_recorded(
    tab, game, guesses
):
    page = tab("#inside")
    typed = "".join(f"&guess={guess}" for guess in guesses)
    for name in variants():
        states = []
        for own in "", typed:
            address = f"inside?a={name}&b=procedural&game={game}&turn=4{own}"
            page.evaluate(
                "hash => new Promise((done) => { onhashchange = done; location.hash = hash })",
                address,
            )
            panels = settled(page).locator(".a .panel").all_text_contents()
            states.append(sorted(panels))  # their order depends on the later turns
        recorded, live = states
        assert live == recorded != [], name
        assert page.locator(".a .line .ran").count(), name
        assert page.locator(".inside .screen h3").all_text_contents() == ["Both print"]


def test_a_guess_takes_the_game_on_from_the_turn_shown(tab):
    page = tab("#inside?a=relational&b=rewriting&turn=1")
    guess(page, "x")
    assert page.locator(".turns button").all_text_contents() == ["start", "e", "x"]
    relational, rewriting = seen(page, "a"), seen(page, "b")
    assert "VALUES ('X')" in relational[0]
    assert "CREATE VIEW miss" in relational[2]
    assert "missed:X" in rewriting[0]
    page.reload()
    expect(page.locator(".a .panels")).to_contain_text("'X'")
    assert [seen(page, "a"), seen(page, "b")] == [relational, rewriting]
    page.get_by_label("Previous turn").click()
    assert "'X'" not in seen(page, "a")[0]


def test_a_game_that_is_over_takes_no_guess(tab):
    page = tab("#inside?turn=7")
    expect(page.locator(".inside .screen")).to_contain_text("You win!")
    guess(page, "x")
    assert page.url.endswith("#inside?turn=7")


def test_ones_own_program_shows_its_variables_its_screen_and_its_crash(tab):
    page = with_own_program(tab, COUNTER)
    guess(page, "5")
    state, fresh, ran = seen(page, "a")
    assert "total5 was 0" in state
    assert fresh == "5'5'"
    assert "total += int(typed)" in ran
    screens = page.locator(".inside .screen > *").all_text_contents()
    assert screens[:3] == ["mine.py prints", "<b>5</b>\n", "functional prints"]
    guess(page, "e")
    assert "ValueError" in seen(page, "a")[0]
    assert "'E'" in seen(page, "b")[0]


def test_an_edit_shows_and_a_loop_is_stopped(tab):
    page = with_own_program(tab, COUNTER)
    page.get_by_role("link", name="Build", exact=True).click()
    rewrite(page, "spins = 0\nwhile True:\n    spins += 1\n")
    page.get_by_role("link", name="Look inside", exact=True).click()
    expect(page.locator(".a .code")).to_contain_text("spins += 1")
    assert "was stopped" in seen(page, "a")[0]
    assert "LANTERN" in seen(page, "b")[0]


def test_an_address_of_nonsense_shows_the_usual_view(tab):
    page = tab("#inside?a=toString&b=lost.py&turn=1e99&game=%&concept=9&large=x")
    expect(page.locator(".inside .screen")).to_contain_text("You win!")
    assert (
        page.get_by_label("The first program", exact=True).input_value() == "procedural"
    )
    assert "lost.py is not in this browser" in seen(page, "b")[0]
