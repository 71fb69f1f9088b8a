"""The editor's work by hand. A concept is named by its id, or by a term that only it has."""

from collections.abc import Iterable
from typing import Literal

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph.edits import as_edge
from thesaurus.graph.naming import choose, concept_named, concepts_labelled, name_of, new_label
from thesaurus.keys import term_key
from thesaurus.library.changes import Outcome
from thesaurus.library.reviewing import Reviewing
from thesaurus.store import edits

Position = Literal["under", "beside", "synonym"]


class Editing(Reviewing):
    def add_concept(
        self,
        term: str,
        *,
        lang: str | None = None,
        broader: Iterable[str] = (),
        categories: Iterable[str] = (),
    ) -> Outcome:
        """Make a concept. To give a word a second meaning, qualify it: "cell (biology)"."""
        label = new_label(term, lang)
        with self._change() as (editor, outcome):
            if taken := concepts_labelled(self.store, label.text):
                raise ThesaurusError(
                    f'"{label.text}" is already a term of "{taken[0]}". '
                    f'For another meaning add a qualifier, as in "{label.text} (field)".'
                )
            above = [concept_named(self.store, name) for name in broader]
            outcome.concept = editor.create(label, [new_label(code).text for code in categories])
            for concept in above:
                editor.link(outcome.concept, "broader", concept)
            outcome.summary = f'Add the concept "{label.text}"'
        return outcome

    def rename(self, concept: str, term: str, *, lang: str | None = None) -> Outcome:
        """Give a concept another preferred term. The old one stays as a synonym."""
        label = new_label(term, lang)._replace(preferred=True)
        with self._change() as (editor, outcome):
            outcome.concept = found = concept_named(self.store, concept)
            outcome.summary = f'Rename "{name_of(self.store, found)}" to "{label.text}"'
            editor.add_term(found, label)
        return outcome

    def merge(self, concept: str, into: str) -> Outcome:
        """Give a concept's terms, edges, categories and notes to another, and deprecate it."""
        with self._change() as (editor, outcome):
            ends = [concept_named(self.store, name) for name in (concept, into)]
            outcome.concept = ends[1]
            outcome.summary = 'Merge "{}" into "{}"'.format(*(name_of(self.store, c) for c in ends))
            editor.merge(*ends)
        return outcome

    def deprecate(self, concept: str) -> Outcome:
        """Take a concept out of use. Its narrower concepts move up to its broader ones."""
        with self._change() as (editor, outcome):
            outcome.concept = found = concept_named(self.store, concept)
            outcome.summary = f'Deprecate "{name_of(self.store, found)}"'
            editor.deprecate(found)
        return outcome

    def add_term(
        self, concept: str, term: str, *, lang: str | None = None, reading: str = ""
    ) -> Outcome:
        """Give a concept a synonym, or a term in another language."""
        label = new_label(term, lang, reading)
        with self._change() as (editor, outcome):
            outcome.concept = found = concept_named(self.store, concept)
            outcome.summary = f'Add the term "{label.text}" to "{name_of(self.store, found)}"'
            editor.add_term(found, label)
        return outcome

    def remove_term(self, concept: str, term: str) -> Outcome:
        """Take a term from a concept. No new release of its source brings it back."""
        with self._change() as (editor, outcome):
            outcome.concept = found = concept_named(self.store, concept)
            outcome.summary = f'Remove the term "{term}" from "{name_of(self.store, found)}"'
            editor.remove_term(found, term)
        return outcome

    def add_edge(self, a: str, relation: str, b: str) -> Outcome:
        """Say that `b` is broader than, narrower than or otherwise related to `a`."""
        with self._change() as (editor, outcome):
            a, b = (concept_named(self.store, name) for name in (a, b))
            outcome.concept, outcome.summary = a, f"Add the edge {self._edge(a, relation, b)}"
            editor.link(*as_edge(a, relation, b))
        return outcome

    def remove_edge(self, a: str, relation: str, b: str) -> Outcome:
        """Remove an edge between concepts. No new release of its source brings it back."""
        with self._change() as (editor, outcome):
            a, b = (concept_named(self.store, name, deprecated=True) for name in (a, b))
            edge = self._edge(a, relation, b)
            if not edits.has_edge(self.store, *as_edge(a, relation, b)):
                raise NotFoundError(f"There is no edge {edge}. `show` lists a concept's edges.")
            outcome.concept, outcome.summary = a, f"Remove the edge {edge}"
            editor.unlink(*as_edge(a, relation, b))
        return outcome

    def _edge(self, a: str, relation: str, b: str) -> str:
        return f'"{name_of(self.store, a)}" {relation} "{name_of(self.store, b)}"'

    def place(
        self, term: str, position: Position, concept: str, *, lang: str | None = None
    ) -> Outcome:
        """Put a missing term under a concept, beside it, or into it as a synonym."""
        if position == "synonym":
            return self.add_term(concept, term, lang=lang)
        if position not in ("under", "beside"):
            raise ThesaurusError(f'"{position}" is not a position. Use under, beside or synonym.')
        label = new_label(term, lang)
        with self._change() as (editor, outcome):
            partner = concept_named(self.store, concept)
            known = choose(self.store, label.text, concepts_labelled(self.store, label.text))
            outcome.concept = known or editor.create(label, editor.categories(partner))
            outcome.summary = f'Place "{label.text}" {position} "{name_of(self.store, partner)}"'
            if position == "under":
                editor.link(outcome.concept, "broader", partner)
            else:
                editor.place_beside(outcome.concept, partner)
        return outcome

    def not_a_term(self, *words: str, lang: str | None = None, restore: bool = False) -> Outcome:
        """Keep words out of proposals and of the missing terms or, with `restore`, let them in."""
        labels = [new_label(word, lang) for word in words]
        with self._change() as (editor, outcome):
            for label in labels:
                if restore:
                    edits.unmark_non_term(self.store, label.lang, term_key(label.text))
                else:
                    editor.mark_non_term(label.text, label.lang)
            listed = ", ".join(f'"{label.text}"' for label in labels)
            outcome.summary = f"{'Unmark' if restore else 'Mark'} {listed} as not a term"
        return outcome
