import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from thesaurus.corpus.counting import Tally
from thesaurus.store.packing import pack, unpack

DTYPES = st.sampled_from([np.uint8, np.int32, np.int64, np.float32, np.bool_])


@given(arrays(DTYPES, st.integers(0, 40)), st.booleans())
def test_an_array_comes_back_as_it_was(values, ascending):
    values = np.sort(values) if ascending else values
    np.testing.assert_array_equal(unpack(pack(values)), values, strict=True)


@given(st.lists(st.lists(st.integers(-5, 5))))
def test_a_tally_sums_by_key(runs):
    tally = Tally()
    for run in runs:
        tally.add(np.array(run, np.int64), np.ones(len(run)))
    keys, counts = tally.totals()
    everything = [key for run in runs for key in run]
    assert keys.tolist() == sorted(set(everything))
    assert counts[:, 0].tolist() == [everything.count(key) for key in keys]
