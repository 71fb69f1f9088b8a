"""Coverage as Suzuki and Fukumoto define it: the nouns in the thesaurus over all the nouns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.counting import find
from thesaurus.corpus.vocabulary import count_terms, name_terms
from thesaurus.coverage import report
from thesaurus.coverage.attachment import Standing, attachments
from thesaurus.coverage.report import Count
from thesaurus.coverage.usage import unused_concepts
from thesaurus.kernels import Bools, Ints
from thesaurus.store import Store, lookup
from thesaurus.text import LANGUAGES
from thesaurus.text.interning import hash_strings

_GROWTH_STEPS = 20
_SUBCLASS = 4  # the characters of G05D


class _Attached:
    """The attachments as arrays, with a last row that stands for every missing term."""

    def __init__(self, store: Store) -> None:
        by_key, self.proposals = attachments(store)
        hashes, found = hash_strings(list(by_key)), list(by_key.values())
        order = np.argsort(hashes)
        self.hashes = hashes[order]
        self.concepts = [found[i].concept for i in order]
        self.standing = np.array([*(found[i].standing for i in order), Standing.MISSING], np.uint8)
        self.rank = np.array([*(found[i].proposals for i in order), self.proposals + 1])


class _Groups:
    """Sums over the documents of each patent class and year."""

    def __init__(self, attached: _Attached) -> None:
        self.attached = attached
        self.documents = 0
        self.classes: dict[str, Ints] = defaultdict(lambda: np.zeros(4, np.int64))
        self.years: dict[str, Ints] = defaultdict(lambda: np.zeros(4, np.int64))

    def counting(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        for batch in batches:
            rows = find(self.attached.hashes, hash_strings(batch.analysis.keys))
            standing = self.attached.standing[rows][batch.analysis.phrase_terms]
            size = len(batch.documents)
            counts = [
                np.bincount(batch.phrase_documents[standing <= limit], minlength=size)
                for limit in (Standing.MISSING, Standing.IMPORTED, Standing.SHARED_HEAD)
            ]
            sums = np.column_stack([np.ones(size, np.int64), *counts])
            for document, row in zip(batch.documents, sums, strict=True):
                for subclass in {symbol[:_SUBCLASS] for symbol in document.classes}:
                    self.classes[subclass] += row
                if year := (document.publication_date or document.filing_date)[:4]:
                    self.years[year] += row
            self.documents += size
            yield batch


def measure(
    store: Store, batches: Callable[[str], Iterable[Batch]], top: int | None, unused: bool
) -> report.Report:
    """Report on the batches that `batches(lang)` gives, naming the `top` missing terms."""
    attached, non_terms = _Attached(store), lookup.non_terms(store)
    groups = _Groups(attached)
    all_rows, all_occurrences, missing = [], [], []
    for lang in LANGUAGES:
        hashes, documents, occurrences = count_terms(groups.counting(batches(lang)))
        all_rows.append(find(attached.hashes, hashes))
        all_occurrences.append(occurrences)
        refused = hash_strings([key for language, key in non_terms if language == lang])
        absent = np.flatnonzero((all_rows[-1] < 0) & ~np.isin(hashes, refused))
        absent = np.sort(absent[np.argsort(-occurrences[absent], kind="stable")[:top]])
        labels = name_terms(batches(lang), hashes[absent])[1] if len(absent) else []
        counts = zip(labels, occurrences[absent].tolist(), documents[absent].tolist(), strict=True)
        missing += [report.Missing(label, lang, n, spread) for label, n, spread in counts]
    rows, occurrences = np.concatenate(all_rows), np.concatenate(all_occurrences)
    standing = attached.standing[rows]

    def count(nouns: Bools) -> Count:
        return Count(int(nouns.sum()), int(occurrences[nouns].sum(dtype=np.int64)))

    steps = np.unique(np.linspace(0, attached.proposals, _GROWTH_STEPS + 1).astype(int)).tolist()
    classes = [report.Group(name, *sums.tolist()) for name, sums in groups.classes.items()]
    return report.Report(
        documents=groups.documents,
        nouns=count(standing <= Standing.MISSING),
        covered=report.Covered(
            **{s.name.lower(): count(standing == s) for s in Standing if s != Standing.MISSING},
            expanded=count(standing != Standing.MISSING),
        ),
        missing=sorted(missing, key=lambda m: (-m.occurrences, m.term, m.lang))[:top],
        categories=_by_category(store, attached, rows[rows >= 0], occurrences[rows >= 0]),
        classes=sorted(classes, key=lambda group: (-group.documents, group.name)),
        years=[report.Group(year, *groups.years[year].tolist()) for year in sorted(groups.years)],
        growth=[report.Growth(n, **vars(count(attached.rank[rows] <= n))) for n in steps],
        unused=unused_concepts(store, batches) if unused else None,
    )


def _by_category(
    store: Store, attached: _Attached, rows: Ints, occurrences: Ints
) -> list[report.Category]:
    categories = lookup.categories(store)
    sums: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for row, n in zip(rows.tolist(), occurrences.tolist(), strict=True):
        imported = int(attached.standing[row] == Standing.IMPORTED)
        for category in categories.get(attached.concepts[row], ()):
            more = (imported, n * imported, 1, n)
            sums[category] = [a + b for a, b in zip(sums[category], more, strict=True)]
    found = [report.Category(name, Count(*s[:2]), Count(*s[2:])) for name, s in sums.items()]
    return sorted(found, key=lambda c: (-c.expanded.occurrences, c.category))
