import os, re, sys, zlib
FIGURE = "|======\n|   |\n| {3} {0} {5}\n|  {2}{1}{4}\n|  {6} {7}\n|  {8} {9}\n|\n"
words = re.sub("#.*|[^A-Z\n]", "", open(sys.argv[2]).read().upper()).split()
seed = sys.argv[4].encode() if "--seed" in sys.argv else os.urandom(4)
word = words[zlib.crc32(seed) % len(words)]
parts, guesses = r"OT-\-//\||", set()
while (misses := len(guesses - set(word))) < 10 and not guesses >= set(word):
    print(f"{','.join(sorted(guesses))}({10 - misses} guesses left)")
    print(FIGURE.format(*parts[:misses].ljust(10)), end="")
    board = " ".join(letter if letter in guesses else "_" for letter in word)
    guesses.update(filter(str.isalpha, input(board + ":").upper()))
verdict = "You win!\n" if misses < 10 else "You lose!\n" + FIGURE.format(*parts)
print(f"{verdict}Word was {word}")
