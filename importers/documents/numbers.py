"""One number for each spelling of a document's id."""

import unicodedata


def normal_number(document_id: str) -> str:
    return unicodedata.normalize("NFKC", document_id).strip()
