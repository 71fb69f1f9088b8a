"""How many of the nouns of a text the thesaurus has, before and after expansion."""
