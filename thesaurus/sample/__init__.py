"""The demo's sample: a small thesaurus and some patent abstracts, all of them invented."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thesaurus.store import Store

THESAURUS = Path(__file__).with_name("invented-thesaurus.txt")
DOCUMENTS = Path(__file__).with_name("invented-patents.jsonl")


def is_all_of(store: "Store") -> bool:
    """Whether a database is empty or an earlier demo's, so that the sample may go into it."""
    from thesaurus.store import documents, lookup

    if sources := lookup.source_names(store):
        invented = (name.startswith("INVENTED-") for name in documents.all_ids(store))
        return sources == [THESAURUS.stem] and all(invented)
    return not any(lookup.counts(store).values())
