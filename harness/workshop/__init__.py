"""What a class needs: starters, solutions, seeded bugs, watching and grading."""
