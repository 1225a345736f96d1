print("Hangman")
if x = 1:
    pass
