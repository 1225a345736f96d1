"""Grading a class: from a course system's export to marks and reports."""
