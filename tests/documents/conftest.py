import pytest

from thesaurus.errors import InputError
from thesaurus.importers.documents import read_documents


@pytest.fixture
def read(tmp_path):
    """Save a file and read it: its documents, and its errors as text."""

    def save_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(read_documents([path], **options))
        errors = [str(item) for item in items if isinstance(item, InputError)]
        return [item for item in items if not isinstance(item, InputError)], errors

    return save_and_read
