"""Ranking documents: an index of words and word pairs, and queries widened by the thesaurus."""
