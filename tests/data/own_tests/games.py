import harness

WHOLE = "|======\n|   |\n| \\ O /\n|  -T-\n|  / \\\n|  | |\n|\n"


def screens(word, *typed):
    played = harness.play("mine.py", words=[word], seed="1", typed=typed)
    return [turn.shown for turn in played.turns]


def test_a_win():
    assert screens("noon", "o", "n")[2] == "You win!\nWord was NOON\n"


def test_a_loss_comes_with_the_tenth_miss():
    shown = screens("cat", *"bdefghijkl")
    assert "(1 guesses left)" in shown[9]
    assert shown[10] == f"You lose!\n{WHOLE}Word was CAT\n"


def test_a_line_that_wins_and_loses_is_a_loss():
    assert screens("cat", "abcdefghijklmnopqrstuvwxyz")[1].startswith("You lose!")


def test_a_whole_screen_after_repeats_and_other_characters():
    figure = "|======\n|   |\n|   O  \n|   T \n|     \n|     \n|\n"
    shown = screens("banana", "z", "a", "Z a, 4q!")
    assert shown[3] == f"A,Q,Z(8 guesses left)\n{figure}_ A _ A _ A:"


def test_the_letters_of_a_line_are_listed_in_order():
    assert screens("lantern", "tralex")[1].startswith("A,E,L,R,T,X(9 guesses left)")
