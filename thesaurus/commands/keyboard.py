"""Review in the terminal: one proposal at a time, one key a decision."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import typer

from thesaurus.commands.output import inert, say
from thesaurus.errors import ThesaurusError
from thesaurus.graph.naming import AmbiguousError

if TYPE_CHECKING:
    from thesaurus import Thesaurus
    from thesaurus.graph.queue import Selection
    from thesaurus.library.changes import Outcome
    from thesaurus.library.reviewing import Queued

KEYS = "[a]ccept  [r]eject  re[t]ype  [n]ot a term  [s]kip  [u]ndo  [q]uit"
LONGEST_EXAMPLE = 300

_CHOICE_KEYS = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_RELATIONS = {
    "s": ("synonym", "is a synonym of"),
    "b": ("broader", "is a kind of"),
    "n": ("narrower", "includes"),
    "r": ("related", "is related to"),
    "c": ("coordinate", "is a sibling of"),
    "a": ("antonym", "is the opposite of"),
    "m": ("similar", "is similar to"),
}


class Review:
    def __init__(self, thesaurus: "Thesaurus", selection: "Selection") -> None:
        self.thesaurus, self.selection = thesaurus, selection
        self.skipped: set[tuple[str, str]] = set()
        self.steps: list[int | tuple[str, str]] = []  # a change's number, or a skipped pair

    def run(self) -> None:
        while True:
            queue = self.thesaurus.queue(self.selection, top=len(self.skipped) + 1)
            item = next((x for x in queue.items if (x.a, x.b) not in self.skipped), None)
            if item:
                self._show(item, queue.total)
            else:
                say("\nNo more proposals." + "  [u]ndo  [q]uit" * bool(self.steps))
            key = _key("artnsuq" if item else "uq") if item or self.steps else "q"
            if key == "q":
                break
            try:
                self._act(key, item)
            except ThesaurusError as error:
                typer.secho(inert(f"  Refused: {error}"), fg="red")
        made = sum(isinstance(step, int) for step in self.steps)
        say(f"Changes saved: {made:,}. Proposals still open: {queue.total:,}.")

    def _show(self, item: "Queued", total: int) -> None:
        examples = self.thesaurus.evidence(item.a, item.b).examples
        a, b = (term + " (new)" * (term in item.new) for term in (item.a, item.b))
        reading = dict(_RELATIONS.values()).get(item.relation, "is in an analogy with")
        typer.secho(inert(f"\n{a}  {reading}  {b}"), bold=True)
        gain = f", covers {item.gain:,} more occurrences" if item.gain else ""
        say(f"  {item.relation}, confidence {item.confidence:.2f}{gain}; {total:,} open")
        lines = [
            ("place", "" if item.choices else str(item.placement or "")),
            ("why", ", ".join(item.signals)),
            ("contexts", ", ".join(item.contexts)),
            *(("example", f"{_cut(x.text, item)} ({x.document})") for x in examples),
        ]
        for name, text in lines:
            if text:
                say(f"  {name:<9}{text}")
        typer.secho(f"  {KEYS}", dim=True)

    def _act(self, key: str, item: "Queued | None") -> None:
        if key == "u" or item is None:
            self._undo()
        elif key == "s":
            self.skipped.add((item.a, item.b))
            self.steps.append((item.a, item.b))
        elif (outcome := self._decide(key, item)) and outcome.change:
            self.steps.append(outcome.change)
            typer.secho(inert(f"  {outcome.summary}"), fg="green")

    def _decide(self, key: str, item: "Queued") -> "Outcome | None":
        if key == "a":
            return self._accept(item, None)
        if key == "r":
            return self.thesaurus.reject(item.a, item.b)
        if key == "t":
            options = {k: f"{item.a} {words} {item.b}" for k, (_, words) in _RELATIONS.items()}
            chosen = _ask("Accept as:", options)
            return self._accept(item, _RELATIONS[chosen][0]) if chosen else None
        words = dict(zip(_CHOICE_KEYS, item.new or [item.a, item.b], strict=False))
        chosen = _ask("Which is not a term?", words) if len(words) > 1 else "1"
        return self.thesaurus.not_a_term(words[chosen], lang=item.lang) if chosen else None

    def _accept(self, item: "Queued", relation: str | None) -> "Outcome | None":
        concepts: list[str] = []
        while True:
            try:
                return self.thesaurus.accept(item.a, item.b, relation, concepts=concepts)
            except AmbiguousError as error:
                ids = dict(zip(_CHOICE_KEYS, error.choices, strict=False))
                options = {key: self._sense(concept) for key, concept in ids.items()}
                if not (chosen := _ask(f'Which "{error.term}"?', options)):
                    return None
                concepts.append(ids[chosen])

    def _sense(self, concept: str) -> str:
        entry = self.thesaurus.show(concept)[0]
        return f"{', '.join(term.label for term in entry.terms[:5])} [{concept}]"

    def _undo(self) -> None:
        if not self.steps:
            raise ThesaurusError("Nothing in this review to undo.")
        if isinstance(step := self.steps[-1], int):
            say(f"  Undone: {self.thesaurus.undo(step).summary}")
        else:
            self.skipped.remove(step)
        self.steps.pop()


def _cut(sentence: str, item: "Queued") -> str:
    """A long sentence is cut to the part around the pair's first mention."""
    if len(sentence) <= LONGEST_EXAMPLE:
        return sentence
    mentions = [at for term in (item.a, item.b) if (at := sentence.lower().find(term.lower())) >= 0]
    start = max(min(mentions, default=0) - LONGEST_EXAMPLE // 4, 0)
    end = start + LONGEST_EXAMPLE
    return "..." * (start > 0) + sentence[start:end] + "..." * (end < len(sentence))


def _read() -> str:
    try:
        return typer.getchar() or "q"
    except (KeyboardInterrupt, EOFError):
        return "q"


def _key(allowed: str) -> str:
    while (key := _read().lower()) not in set(allowed):
        pass
    return key


def _ask(question: str, options: Mapping[str, str]) -> str | None:
    say(f"  {question} (any other key goes back)")
    for key, text in options.items():
        say(f"    [{key}] {text}")
    return key if (key := _read()) in options else None
