"""The models side by side on relevance judgements."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import ir_measures
import numpy as np

from thesaurus.importers.documents.numbers import normal_number
from thesaurus.kernels import Floats
from thesaurus.search.results import Ranking

DEPTH = 1000
_MEASURES = ir_measures.AP, ir_measures.nDCG @ 10, ir_measures.R @ 100
_PERMUTATIONS = 10_000
_SHOWN = 5

Judgements = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class Change:
    query: str
    baseline: float  # average precision
    model: float


@dataclass(frozen=True)
class Evaluation:
    """One model's means over the queries, and how it compares with the baseline."""

    model: str
    queries: int
    map: float
    ndcg_10: float
    recall_100: float
    gain: float | None  # in MAP, as a share of the baseline's
    p: float | None  # two-sided, by a paired randomisation test on average precision
    helped: list[Change]
    hurt: list[Change]


def measure(run: Mapping[str, Ranking], judgements: Judgements) -> Floats:
    """A row for each judged query: its average precision, nDCG@10 and recall@100.

    Documents are matched by normalised number. A query's own document is not counted as relevant,
    since the run leaves it out.
    """
    normal = cache(normal_number)
    qrels = {
        query: {normal(d): grade for d, grade in grades.items() if normal(d) != normal(query)}
        for query, grades in judgements.items()
    }
    # Ranks stand in for the scores, because trec_eval would break ties in its own way.
    ranked = {q: {normal(d): -float(i) for i, d in enumerate(run[q].ids)} for q in judgements}
    rows = {query: row for row, query in enumerate(judgements)}
    table = np.zeros((len(rows), len(_MEASURES)))
    for found in ir_measures.pytrec_eval.iter_calc(_MEASURES, qrels, ranked):
        table[rows[found.query_id], _MEASURES.index(found.measure)] = found.value
    return table


def paired_p(differences: Floats) -> float:
    """How often random signs give a sum as far from 0 as that of the differences."""
    random, extreme = np.random.default_rng(0), 0
    for _ in range(_PERMUTATIONS // 100):
        signs = random.integers(0, 2, (100, len(differences))) * 2 - 1
        extreme += int((abs(signs @ differences) >= abs(differences.sum()) - 1e-12).sum())
    return (extreme + 1) / (_PERMUTATIONS + 1)


def compare(tables: Mapping[str, Floats], queries: list[str]) -> list[Evaluation]:
    """Each model against the first."""
    baseline = next(iter(tables.values()))[:, 0]
    evaluations: list[Evaluation] = []
    for model, table in tables.items():
        differences = table[:, 0] - baseline
        order = np.argsort(differences, kind="stable")
        changes = [Change(queries[i], float(baseline[i]), float(table[i, 0])) for i in order]
        average_precision, ndcg, recall = table.mean(axis=0).tolist()
        evaluations.append(
            Evaluation(
                *(model, len(queries), average_precision, ndcg, recall),
                gain=float(differences.sum() / baseline.sum())
                if evaluations and baseline.any()
                else None,
                p=paired_p(differences) if evaluations else None,
                helped=[c for c in changes[::-1][:_SHOWN] if c.model > c.baseline],
                hurt=[c for c in changes[:_SHOWN] if c.model < c.baseline],
            )
        )
    return evaluations
