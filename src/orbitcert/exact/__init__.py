"""Exact numbers, rigorous enclosures and three-way decisions."""
