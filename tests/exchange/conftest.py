import itertools

import pytest

from thesaurus import Thesaurus
from thesaurus.store.snapshot import snapshot


@pytest.fixture
def load(thesaurus, tmp_path):
    """Import some text as a file, and give the summary of its source."""

    def run(text, name="terms.txt", encoding="utf-8", **options):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(text.encode(encoding))
        return thesaurus.import_(file, **options).sources[0]

    return run


@pytest.fixture
def facts(thesaurus):
    """The thesaurus as a set of (preferred term, relation, value)."""

    def run():
        whole = snapshot(thesaurus.store)
        names = {c.id: c.labels[0].text for c in whole.concepts.values() if c.labels}
        found = {(names.get(a, a), kind, names.get(b, b)) for a, b, kind in whole.edges}
        for concept in whole.concepts.values():
            name = names.get(concept.id)
            found |= {(name, "PT" if x.preferred else "UF", x.text) for x in concept.labels[1:]}
            found |= {(x.text, "reading", x.reading) for x in concept.labels if x.reading}
            found |= {(name, "category", category) for category in concept.categories}
            found |= {(name, note.kind, note.text) for note in concept.notes}
        return found

    return run


@pytest.fixture(scope="session")
def fresh(tmp_path_factory):
    """Open a new database. A property test needs one for each example."""
    folder, numbers = tmp_path_factory.mktemp("fresh"), itertools.count()
    return lambda: Thesaurus.open(folder / f"{next(numbers)}.db", create=True)
