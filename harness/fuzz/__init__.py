"""Generated games: inventing them, playing them, and shrinking one that fails."""
