"""Hits in words, for a terminal or a spreadsheet."""

from thesaurus.search.results import Passage, Reason, Results

_COLUMNS = ("id", "title", "score", "publication_date", "applicants", "classes", "folded")
_STAGES = {
    "encoder": "(encoder: it is near in meaning to the query and the best hits)",
    "feedback": "(feedback: it shares the leading words of the best hits)",
    "neighbours": "(neighbours: the hits most like it score well)",
}


def sheet_of(results: Results, explain: bool = False) -> tuple[list[str], list[list[str | float]]]:
    """A header and a row for each hit, with a column for each element of a claim."""
    elements = [f"element {i}: {element}" for i, element in enumerate(results.elements, 1)]
    rows: list[list[str | float]] = [
        [
            *(hit.id, hit.title, hit.score, hit.publication_date),
            *map("; ".join, (hit.applicants, hit.classes, hit.folded)),
            quoted(hit.passage),
            *["; ".join(why(reason).strip() for reason in hit.reasons)] * explain,
            *(f"{part.cover:.0%} {quoted(part)}" if part else "" for part in hit.chart),
        ]
        for hit in results
    ]
    return [*_COLUMNS, "passage", *["reasons"] * explain, *elements], rows


def why(reason: Reason) -> str:
    if not reason.term:
        return f"{reason.share:>4.0%}  {_STAGES.get(reason.relation, reason.relation)}"
    path = " → ".join(dict.fromkeys(filter(None, [reason.source, reason.term])))
    edge = f" ({reason.relation}, {reason.origin})" * (reason.relation != "exact")
    return f"{reason.share:>4.0%}  {path}{edge}"


def quoted(passage: Passage | None) -> str:
    """Where the passage is, and its text with [matches] and {matches through the thesaurus}."""
    if passage is None:
        return ""
    text = passage.text
    for start, end, expanded in reversed(passage.highlights):
        opening, closing = "{}" if expanded else "[]"
        text = text[:start] + opening + text[start:end] + closing + text[end:]
    return f"{passage.field} {passage.number}".strip() + f": {text}"
