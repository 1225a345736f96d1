"""From transcripts to verdicts: what went wrong, and how far a program gets."""
