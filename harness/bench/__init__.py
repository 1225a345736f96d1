"""Benchmarks. Each sets its subject against a baseline measured in the same run."""
