import pytest
from editing.small import populate


@pytest.fixture
def small(thesaurus, tmp_path):
    populate(thesaurus, tmp_path)
    return thesaurus
