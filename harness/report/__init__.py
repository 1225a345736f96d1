"""Showing results: on a terminal, and as JSON, JUnit, CSV and HTML."""
