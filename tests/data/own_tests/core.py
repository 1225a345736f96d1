"""The rules of the game, as pure functions."""

LIVES = 10
FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
PARTS = "OT-\\-//\\||"


def guess(guesses, line):
    return guesses | {letter for letter in line.upper() if letter.isalpha()}


def misses(word, guesses):
    return len(guesses - set(word))


def figure(count):
    return FIGURE.format(*PARTS[:count].ljust(LIVES))


def board(word, guesses):
    return " ".join(letter if letter in guesses else "_" for letter in word)


def screen(word, guesses):
    left = LIVES - misses(word, guesses)
    heading = ",".join(sorted(guesses)) + f"({left} guesses left)\n"
    return heading + figure(misses(word, guesses)) + board(word, guesses) + ":"


def ending(word, guesses):
    if misses(word, guesses) >= LIVES:
        return f"You lose!\n{figure(LIVES)}Word was {word}"
    if all(letter in guesses for letter in word):
        return f"You win!\nWord was {word}"
    return None
