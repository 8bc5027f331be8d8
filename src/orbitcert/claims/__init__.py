"""Comparing what a source text prints with our own values. No verdict rests on it."""
