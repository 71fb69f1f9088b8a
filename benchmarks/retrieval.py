"""The ranking models on five judged collections, and what each part of the default adds.

    python -m benchmarks.retrieval [--ablate] [--keep FOLDER]

Each collection is added, given its language's thesaurus and mined. Settings were chosen on one
half of the queries; the other half is reported beside the whole.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch
from zlib import crc32

import networkx as nx
import numpy as np

from benchmarks.data import CORPORA, DATA, THESAURI
from thesaurus import Thesaurus
from thesaurus.kernels import Bools, Floats
from thesaurus.search import searcher
from thesaurus.search.evaluation import DEPTH, measure, paired_p
from thesaurus.search.files import read_judgements, read_queries
from thesaurus.search.results import MODELS, Model
from thesaurus.store import selection

# The last is too small to tune on, and is left out of the means.
NAMES = ("cranfield", "us-cpc", "us-citations", "jp-fi", "jp-citations")
PARTS = ("fit", "opening", "query_opening", "burstiness", "pairs", "feedback", "neighbours")


@dataclass
class Collection:
    name: str
    folder: Path

    def __post_init__(self) -> None:
        source = DATA / "retrieval" / self.name
        self.queries = read_queries(source / "queries.jsonl")
        self.judgements = read_judgements(source / "qrels.tsv")
        self.judgements = {query: self.judgements[query] for query in self.queries}
        self.database = self.folder / f"{self.name}.db"
        if not self.database.exists():
            lang = "ja" if self.name.startswith("jp") else "en"
            with Thesaurus.open(self.database, create=True) as thesaurus:
                thesaurus.add(*list(source.glob("docs.*")) or CORPORA[lang])
                thesaurus.import_(THESAURI[lang])
                thesaurus.mine(only="pairs")

    def held_out(self) -> Bools:
        """Half of the queries. Those that cite a document in common stay together."""
        graph = nx.empty_graph(self.queries)
        if "citations" in self.name:
            cited = ((q, ("cited", d)) for q, found in self.judgements.items() for d in found)
            graph.add_edges_from(cited)
        groups = [sorted(part & self.queries.keys()) for part in nx.connected_components(graph)]
        halves: tuple[list[str], list[str]] = [], []
        for group in sorted(groups, key=lambda group: (-len(group), crc32(group[0].encode()))):
            min(halves, key=len).extend(group)
        return np.isin(list(self.queries), halves[1])

    def measured(self, model: Model) -> Floats:
        with Thesaurus.open(self.database) as thesaurus:
            run = thesaurus.search_many(self.queries, model=model, top=DEPTH)
        return measure(run, self.judgements)

    def changed_by_expansion(self) -> float:
        """The share of queries whose first 100 hits differ in any way."""
        with Thesaurus.open(self.database) as thesaurus:
            plain = thesaurus.search_many(self.queries, model="tfidf", top=100)
            expanded = thesaurus.search_many(self.queries, model="thesaurus", top=100)
        return float(np.mean([plain[query].ids != expanded[query].ids for query in self.queries]))


def line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    line(*cells)
    line(*["---"] * len(cells))


def gains(collections: list[Collection], tables: list[Floats], bases: list[Floats]) -> list[str]:
    """MAP over the baseline's, as a geometric mean: on all queries, and on the held-out half."""
    means = []
    for chosen in ([slice(None)] * len(collections), [c.held_out() for c in collections]):
        rows = zip(tables[:4], bases, chosen, strict=False)
        ratios = [table[some, 0].mean() / base[some, 0].mean() for table, base, some in rows]
        means.append(f"{geometric_mean(ratios) - 1:+.1%}")
    return means


def report(collections: list[Collection]) -> dict[Model, list[Floats]]:
    tables = {model: [c.measured(model) for c in collections] for model in MODELS}
    header("MAP, all queries / held-out half", *NAMES, "over TF-IDF", "held-out")
    for model, found in tables.items():
        pairs = zip(found, collections, strict=True)
        cells = [f"{t[:, 0].mean():.4f} / {t[c.held_out(), 0].mean():.4f}" for t, c in pairs]
        line(model, *cells, *gains(collections, found, tables["tfidf"]))
    plain = zip(tables["tfidf"], tables["bm25"], tables["default"], strict=True)
    differences = [(ours - max(a, b, key=lambda t: t[:, 0].sum()))[:, 0] for a, b, ours in plain]
    cells = [f"{d.mean():+.4f}, p {paired_p(d):.3f}" for d in differences]
    line("default against the better plain model", *cells, "", "")
    line("changed by expansion", *(f"{c.changed_by_expansion():.0%}" for c in collections), "", "")
    return tables


@contextmanager
def without(model: Model, part: str) -> Iterator[None]:
    if part == "imported thesaurus":
        switch = patch.object(selection, "concepts_by_key", return_value=[])
    elif part == "mined edges":
        switch = patch.object(selection, "mined_links", return_value=[])
    else:
        switch = patch.object(searcher.MODELS[model], part, 0)
    with switch:
        yield


def ablate(collections: list[Collection], tables: dict[Model, list[Floats]]) -> None:
    header("Change in MAP without", *NAMES, "mean", "held-out")
    edges = ("imported thesaurus", "mined edges")
    for model, parts in (("thesaurus", (*edges, "whole_terms", "fit")), ("default", edges + PARTS)):
        for part in parts:
            with without(model, part):
                found = [collection.measured(model) for collection in collections]
            pairs = zip(found, tables[model], strict=True)
            cells = [f"{less[:, 0].mean() / whole[:, 0].mean() - 1:+.1%}" for less, whole in pairs]
            line(f"{model}: {part}", *cells, *gains(collections, found, tables[model]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ablate", action="store_true")
    parser.add_argument("--keep", type=Path, help="keep the databases here, and use them again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        collections = [Collection(name, arguments.keep or Path(folder)) for name in NAMES]
        tables = report(collections)
        if arguments.ablate:
            ablate(collections, tables)


if __name__ == "__main__":
    main()
