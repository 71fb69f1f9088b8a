"""Pairs of similar nouns: finding, scoring, typing and placing them."""
