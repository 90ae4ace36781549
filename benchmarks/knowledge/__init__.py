"""Benchmarks of knowledge search."""
