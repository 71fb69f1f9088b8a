"""A stored batch is trusted as long as its analyser's name is the same."""

import hashlib

import numpy as np
import orjson
import pytest

from thesaurus import sample
from thesaurus.corpus.batches import analyse_batch, grouped
from thesaurus.library.documents import read_sources, strictly
from thesaurus.text import analyser_name

DIGESTS = {
    "english 1": "9d8265c149b3",
    "japanese 1": "b57f8d8c0862",
}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_an_analyser_whose_output_changes_gets_a_new_number(lang):
    documents = dict(grouped(strictly(read_sources([sample.DOCUMENTS]))))[lang]
    parts = vars(analyse_batch(lang, documents).analysis)
    written = orjson.dumps(parts, default=np.ndarray.tolist, option=orjson.OPT_SORT_KEYS)
    name = analyser_name(lang).partition(",")[0]
    assert hashlib.sha256(written).hexdigest()[:12] == DIGESTS.get(name), (
        "raise the number in thesaurus/text/__init__.py, and add its digest here"
    )
