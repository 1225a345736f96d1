"""Advice, the workshop, assignments, marks, and grading a class."""
