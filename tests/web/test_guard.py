import http.client
import json

from thesaurus import Thesaurus
from thesaurus.web.guard import LARGEST_REQUEST

# These are only the text of headers: every request goes to the test's own server.
FOREIGN = [
    {"Host": "attacker.example"},
    {"Host": "localhost.attacker.example:8000"},
    {"Host": "attacker.example", "Origin": "http://attacker.example"},
    {"Origin": "http://attacker.example"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
]


def test_another_host_or_site_can_neither_read_nor_write(client, api, served):
    for headers in FOREIGN:
        answers = [
            *(client.get(path, headers=headers) for path in ("/", "/openapi.json")),
            client.options("/api/show", headers=headers),
            client.post("/api/show", json={"term": "ROM"}, headers=headers),
            client.post("/api/deprecate", json={"concept": "ROM"}, headers=headers),
        ]
        assert {answer.status_code for answer in answers} == {403}, headers
    assert api("log") == []
    own = {"Origin": served, "Sec-Fetch-Site": "same-origin"}
    assert client.post("/api/stats", json={}, headers=own).status_code == 200
    assert client.get("/", headers={"Host": "localhost:9000"}).status_code == 200


def test_no_link_or_form_can_make_a_call(client, api):
    paths = client.get("/openapi.json").json()["paths"]
    assert {client.get(path).status_code for path in paths} == {405}
    for kind in ("text/plain", "application/x-www-form-urlencoded", ""):
        headers = {"Content-Type": kind}
        answer = client.post("/api/deprecate", content='{"concept": "ROM"}', headers=headers)
        assert answer.status_code == 422
    assert api("log") == []


def test_every_answer_forbids_storing_framing_and_outside_loads(client):
    for path in ("/", "/static/app.js", "/docs", "/redoc", "/static/%2e%2e/api.py", "/api/log"):
        answer = client.get(path)
        assert answer.is_success == (path in ("/", "/static/app.js"))
        assert answer.headers["cache-control"] == "no-store"
        assert answer.headers["referrer-policy"] == "no-referrer"
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert not any(name.startswith("access-control") for name in answer.headers)


def test_a_large_request_is_refused_before_it_is_sent(client):
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)
    connection.request("POST", "/api/search", headers={"Content-Length": LARGEST_REQUEST + 1})
    answer = connection.getresponse()
    assert (answer.status, "32 MB" in json.load(answer)["error"]) == (413, True)
    connection.close()
    assert client.post("/api/stats", content=iter([b"{}"])).status_code == 411


def test_odd_json_is_refused_in_one_line(client):
    for name, body in [
        ("show", '{"term": "\\ud800"}'),
        ("show", '{"\\ud800": 1}'),
        ("show", "[" * 100_000),
        ("show", b'{"term": "\xff"}'),
        ("show", json.dumps({"term": "x" * 10_001})),
        ("search", '{"text": "\\ud800"}'),
        ("queue", '{"selection": {"term": "\\ud800"}}'),
        ("queue", '{"selection": {"min_confidence": NaN}}'),
        ("reject_all", '{"selection": {"max_confidnce": 0.1}}'),
        ("log", '{"top": 99999999999999999999}'),
    ]:
        headers = {"Content-Type": "application/json"}
        answer = client.post(f"/api/{name}", content=body, headers=headers)
        assert answer.status_code in (400, 422), body[:50]
        assert "\n" not in answer.json()["error"]


def test_a_crash_is_logged_without_the_query(api, monkeypatch, caplog):
    def fail(_, a, b):
        raise KeyError(a)

    monkeypatch.setattr(Thesaurus, "evidence", fail)
    assert "unfiled" not in api("examples", 500, a="unfiled invention", b="b")["error"]
    assert "KeyError" in caplog.text and "unfiled" not in caplog.text
