"""The kinds of evidence, in the words that an editor sees."""

from thesaurus.mining.pairs.features import Table

RECIPROCAL = "reciprocal nearest nouns"
# In a small corpus, chance gives these.
FAINT = ("similar surroundings", "listed with the same terms", "shared head")


def signals_of(table: Table) -> Table:
    """For each signal, the pairs that it speaks for."""

    def near(view: str, within: int) -> Table:
        return {"a": table[f"{view} rank a"] < within, "b": table[f"{view} rank b"] < within}

    best, predicates = near("predicates", 1), near("predicates", 5)
    windows, partners = near("windows", 5), near("partners", 5)
    reciprocal = best["a"] & best["b"] & (table["predicates shared"] >= 3)
    return {
        RECIPROCAL: reciprocal,
        "similar predicates": (predicates["a"] | predicates["b"]) & ~reciprocal,
        "similar surroundings": windows["a"] | windows["b"],
        "listed together": table["listed"] > 0,
        "listed with the same terms": partners["a"] | partners["b"],
        "given as an example": table["example"] > 0,
        "given as another name": table["alias"] > 0,
        "in brackets": table["bracket"] > 0,
        "abbreviation": table["abbreviation"] > 0.3,
        "shared head": table["words after"] > 0,
        "opposite words": table["opposed"] > 0,
        "like words": (table["alike"] > 0) | (table["same roots"] > 0),
    }


def named(signals: Table, row: int) -> list[str]:
    return [name for name, fired in signals.items() if fired[row]]
