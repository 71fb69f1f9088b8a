"""Requests made up from /openapi.json alone. FUZZ_EXAMPLES=300 makes a long run."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from thesaurus import Thesaurus

# Made-up strings never name anything, so some are swapped for these to get further in.
KNOWN = {
    **dict.fromkeys(
        ["a", "b", "term", "concept", "into", "text", "typed"],
        ("ROM", "EEPROM", "cell", "battery", "bolt", "fastener", "半導体メモリ"),
    ),
    "relation": ("synonym", "broader", "narrower", "related"),
    "lang": ("en", "ja"),
    "document_id": ("US1",),
}


def fuzz(client, operation):
    @settings(
        max_examples=int(os.environ.get("FUZZ_EXAMPLES", 6)),
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(*map(operation.as_strategy, GenerationMode)), st.randoms())
    def answers_as_described(case, random):
        body = case.body
        if isinstance(body, dict):
            swapped = [name for name in body if name in KNOWN and random.random() < 0.7]
            body = body | {name: random.choice(KNOWN[name]) for name in swapped}
        answer = client.post(operation.path, json=body if isinstance(body, dict | list) else None)
        assert str(answer.status_code) in operation.definition.raw["responses"], answer.text
        operation.validate_response(answer, case=case)

    answers_as_described()


def test_every_call_answers_as_described_and_the_thesaurus_stays_sound(client, db):
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    for operation in schema.get_all_operations():
        fuzz(client, operation.ok())
    with Thesaurus.open(db) as thesaurus:
        assert [problem for problem in thesaurus.check() if problem.severity == "error"] == []
