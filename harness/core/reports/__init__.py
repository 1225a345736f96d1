"""Showing results on a terminal, and as JSON and JUnit XML."""
