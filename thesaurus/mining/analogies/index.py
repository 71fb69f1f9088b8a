"""What mining leaves for solving analogies: terms, their links, and word vectors."""

from typing import Any

import numpy as np

from thesaurus.arrays import spans
from thesaurus.mining.analogies.arrays import numbered
from thesaurus.mining.analogies.links import Links, said_tokens
from thesaurus.mining.analogies.mentions import Mentions
from thesaurus.mining.analogies.space import Space


def build_index(mentions: Mentions, links: Links, space: Space) -> dict[str, Any]:
    """The parts that `solving.Index` describes."""
    terms = space.terms[np.argsort(-mentions.documents[space.terms], kind="stable")]
    named = mentions.named(terms)
    keys, numbers = numbered([term.key for term in named])
    commonest = np.unique(numbers, return_index=True)[1]  # of the terms that share a key
    renumbered = np.zeros(len(mentions.documents), np.int32)
    renumbered[terms] = numbers

    firsts = np.unique(links.patterns, return_index=True)[1]
    starts, ends = mentions.ends[links.left[firsts]], mentions.starts[links.right[firsts]]
    between = spans(starts, ends - starts, np.int32)
    said = said_tokens(mentions)[between]
    used, pattern_words = np.unique(mentions.stream[between[said]], return_inverse=True)
    return {
        "keys": keys,
        "labels": [named[i].label for i in commonest.tolist()],
        "spellings": [space.spellings[term] for term in terms[commonest].tolist()],
        "a": renumbered[links.a],
        "b": renumbered[links.b],
        "documents": links.documents,
        "patterns": links.patterns,
        "pattern_bounds": np.append(0, np.cumsum(said))[np.append(0, np.cumsum(ends - starts))],
        "pattern_words": pattern_words,
        "words": [mentions.words[word] for word in used.tolist()],
        "vector_names": space.words.names,
        "vectors": space.words.vectors.astype(np.float16).ravel(),
    }
