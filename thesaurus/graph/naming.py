"""From what an editor types to the concept that is meant, never by a guess."""

import unicodedata
from collections.abc import Collection

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.keys import language_of, term_key
from thesaurus.records import Label
from thesaurus.release import running_form
from thesaurus.store import Store, lookup

MAX_LABEL = 1000


class AmbiguousError(ThesaurusError):
    """A term of several concepts. `choices` gives the name of each by its id."""

    def __init__(self, term: str, choices: dict[str, str]) -> None:
        super().__init__(term, choices)
        self.term, self.choices = term, choices

    def __str__(self) -> str:
        choices = ", ".join(f'"{concept}" ({name})' for concept, name in self.choices.items())
        return f'"{self.term}" is a term of several concepts. Choose one by its id: {choices}.'


def concept_named(store: Store, name: str, *, deprecated: bool = False) -> str:
    """The one concept with this id or term. Only with `deprecated` may it be deprecated."""
    one_line(name)  # only checked: an id is matched as it is
    state = lookup.is_deprecated(store, name)
    if state and not deprecated:
        raise ThesaurusError(f'The concept "{name}" is deprecated. Name another.')
    if state is not None:
        return name
    if concept := choose(store, name, concepts_labelled(store, name)):
        return concept
    known = [label for label in lookup.known_labels(store) if label != name]
    raise NotFoundError.among(f'No concept has the term or id "{name}".', name, known)


def concepts_labelled(store: Store, label: str) -> list[str]:
    """Keys leave out a qualifier, as in "Mars (planet)", so one that is given is matched here."""
    concepts = lookup.concepts_of(store, term_key(running_form(label)))
    if running_form(label) == label:
        return concepts
    terms = lookup.terms_of(store, concepts)
    return sorted({term.concept for term in terms if term_key(term.label) == term_key(label)})


def choose(store: Store, term: str, concepts: list[str], pins: Collection[str] = ()) -> str | None:
    """A term's only concept, or its only pinned one. None if it has none."""
    concepts = [concept for concept in concepts if concept in pins] or concepts
    if len(concepts) > 1:
        raise AmbiguousError(term, lookup.names_of(store, concepts, language_of(term)))
    return concepts[0] if concepts else None


def name_of(store: Store, concept: str) -> str:
    return lookup.names_of(store, [concept])[concept]


def new_label(text: str, lang: str | None = None, reading: str = "") -> Label:
    """A term as typed, checked, on one line and with its language."""
    text, reading = one_line(text), one_line(reading)
    if not term_key(text):
        raise ThesaurusError("A term cannot be empty. Give its text.")
    lang = (lang or language_of(text)).lower().replace("_", "-").partition("-")[0]
    if not (lang.isascii() and lang.isalpha() and 2 <= len(lang) <= 3):
        raise ThesaurusError(f'"{lang}" is not a language code. Give one such as en or ja.')
    return Label(text, lang, reading=reading)


def one_line(text: str) -> str:
    """Typed text with its spacing evened out, if it is fit to be stored."""
    text = " ".join(text.split())
    if len(text) > MAX_LABEL:
        raise ThesaurusError(f"A term has at most {MAX_LABEL:,} characters. Shorten it.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise ThesaurusError(f"{text!a} holds a control character or a stray byte. Retype it.")
    return text
