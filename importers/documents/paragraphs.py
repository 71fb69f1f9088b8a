"""Cutting a field's text into paragraphs and claims, losing nothing."""

from thesaurus.records import Field, Paragraph


def split_paragraphs(text: str, field: Field) -> list[Paragraph]:
    if not text.strip():
        return []
    text += "" if text.endswith("\n") else "\n"
    return [Paragraph(field, "", line + "\n") for line in text[:-1].split("\n")]
