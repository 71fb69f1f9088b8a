"""Judging proposals: one at a time, in bulk, from a queue or in a spreadsheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from thesaurus import progress
from thesaurus.errors import ThesaurusError
from thesaurus.graph import decisions
from thesaurus.graph.edits import edge_type
from thesaurus.graph.queue import Ranking, Selection, Waiting
from thesaurus.library.base import PathLike
from thesaurus.library.changes import Changes, Outcome
from thesaurus.mining.pairs.listing import Pair, as_pairs
from thesaurus.store import lookup, pairs

EVERYTHING = Selection()


@dataclass(frozen=True)
class Queued(Pair):
    gain: int  # the occurrences in the documents that accepting would cover
    cluster: int | None
    new: list[str]  # those of the two terms that the thesaurus lacks
    choices: dict[str, dict[str, str]]  # for a term of several concepts, their names by id


@dataclass(frozen=True)
class Queue:
    total: int
    items: list[Queued]


class Reviewing(Changes):
    _ranking: Ranking | None = None

    def accept(
        self, a: str, b: str, relation: str | None = None, *, concepts: Collection[str] = ()
    ) -> Outcome:
        """Accept the proposal between two terms, as it is or as "b is the `relation` of a".

        `concepts` are the ids that are meant, where a term has several.
        """
        with self._change() as (editor, outcome):
            edge, forwards = decisions.proposal_between(self.store, a, b)
            stored = relation if forwards or not relation else decisions.turned(relation)
            decisions.accept(editor, edge, stored, concepts)
            outcome.summary = f"Accept {decisions.describe(edge, relation, forwards)}"
            outcome.decided = 1
        return outcome

    def reject(self, a: str, b: str) -> Outcome:
        """Reject the proposal between two terms for good, and take back what accepting it did."""
        with self._change() as (editor, outcome):
            edge, forwards = decisions.proposal_between(self.store, a, b)
            decisions.reject(editor, edge)
            outcome.summary = f"Reject {decisions.describe(edge, None, forwards)}"
            outcome.decided = 1
        return outcome

    def accept_all(self, selection: Selection, relation: str | None = None) -> Outcome:
        """Accept open proposals as one change, the surest first. Those refused stay open."""
        if relation:
            edge_type(relation)
        with self._change() as (editor, outcome):
            edges = sorted((w.edge for w in self._waiting(selection)), key=lambda e: -e.score)
            for edge in progress.track(edges, "Accepting"):
                try:
                    decisions.accept(editor, edge, relation)
                    outcome.decided += 1
                except ThesaurusError as error:
                    outcome.refused.append(f"{decisions.describe(edge, relation)}: {error}")
            outcome.summary = f"Accept {_proposals(outcome.decided)} ({selection})"
            outcome.summary += f" as {relation}" if relation else ""
        return outcome

    def reject_all(self, selection: Selection) -> Outcome:
        """Reject open proposals as one change."""
        with self._change() as (editor, outcome):
            for item in progress.track(self._waiting(selection), "Rejecting"):
                decisions.reject(editor, item.edge)
                outcome.decided += 1
            outcome.summary = f"Reject {_proposals(outcome.decided)} ({selection})"
        return outcome

    def queue(
        self, selection: Selection = EVERYTHING, *, offset: int = 0, top: int | None = 20
    ) -> Queue:
        """A page of the open proposals, by confidence and coverage gained.

        The first call ranks them; later ones are quick. `evidence` gives a pair's examples.
        """
        with self.store.reading():
            waiting = self._waiting(selection)
            page = waiting[max(offset, 0) :][:top]
            known = pairs.concepts_by_key(self.store, {key for w in page for key in w.edge[:2]})
            described = as_pairs(self.store, [item.edge for item in page])
            items = [self._queued(*both, known) for both in zip(page, described, strict=True)]
        return Queue(len(waiting), items)

    def export_review(
        self, path: PathLike, selection: Selection = EVERYTHING, *, top: int | None = None
    ) -> int:
        """Write the queue to a new .csv or .xlsx file, and count its rows."""
        from thesaurus.graph.sheets import write_sheet

        rows = [
            [
                *("", item.a, item.relation, item.b, ""),
                *(round(item.confidence, 3), item.gain, str(item.placement or "")),
                " | ".join(f"{c} ({names[c]})" for names in item.choices.values() for c in names),
                "; ".join(item.contexts),
            ]
            for item in self.queue(selection, top=top).items
        ]
        write_sheet(Path(path), rows)
        return len(rows)

    def apply_review(self, path: PathLike) -> Outcome:
        """Carry out a sheet's verdicts as one change. A bad row changes nothing."""
        from thesaurus.graph.sheets import apply_sheet

        with self._change() as (editor, outcome):
            outcome.decided = apply_sheet(editor, Path(path))
            outcome.summary = f"Judge {_proposals(outcome.decided)} from {Path(path).name}"
        return outcome

    def _waiting(self, selection: Selection) -> list[Waiting]:
        if self._ranking is None or self._ranking.is_stale():
            self._ranking = Ranking(self.store, self._occurrences)
        return self._ranking.select(selection)

    def _occurrences(self, lang: str) -> Mapping[str, int]:
        """The counts that `mine` kept, unless the documents have changed since."""
        from thesaurus.mining.pairs.corpus import kept_nouns

        if (nouns := kept_nouns(self.store, lang)) is None:
            return {}
        return dict(zip(nouns.vocabulary.keys, nouns.vocabulary.occurrences.tolist(), strict=True))

    def _queued(self, item: Waiting, pair: Pair, known: dict[str, list[str]]) -> Queued:
        edge, pins = item.edge, decisions.pinned(item.edge)
        ends = {edge.a_label: known.get(edge.a, []), edge.b_label: known.get(edge.b, [])}
        new = [label for label, concepts in ends.items() if not concepts]
        choices = {
            label: lookup.names_of(self.store, concepts, edge.lang)
            for label, concepts in ends.items()
            if len(concepts) > 1 and len(pins.intersection(concepts)) != 1
        }
        gain = item.gain if new else 0
        return Queued(**vars(pair), gain=gain, cluster=edge.cluster, new=new, choices=choices)


def _proposals(count: int) -> str:
    return f"{count:,} proposal{'s' * (count != 1)}"
