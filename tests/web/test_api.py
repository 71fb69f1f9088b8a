import csv
import io
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
from samples import document

from thesaurus import Thesaurus


def test_errors_have_a_status_and_what_a_client_needs_to_go_on(api):
    assert "battery" in api("show", 404, term="batery")["suggestions"]
    assert "cycle" in api("add_edge", 400, a="storage device", relation="broader", b="ROM")["error"]
    assert "body.trem" in api("show", 422, term="ROM", trem="ROM")["error"]
    choices = api("accept", 409, a="accumulator", b="cell")["choices"]
    battery = next(concept for concept, name in choices.items() if name == "battery")
    api("accept", a="accumulator", b="cell", concepts=[battery])
    assert api("show", term="accumulator")[0]["concept"] == battery


def test_the_sheet_has_the_chart_and_no_formula(api):
    results = api("search", text="-a valve; a bolt and a wheel", chart=True)
    header, *rows = csv.reader(io.StringIO(api("sheet", results=results)))
    assert header[-2:] == ["element 1: -a valve;", "element 2: a bolt and a wheel"]
    assert {row[1] for row in rows} >= {"'=1+1", "Hub"}


def test_coverage_is_counted_again_only_after_a_change_by_anyone(api, db, monkeypatch):
    counts, count = [], Thesaurus.coverage
    monkeypatch.setattr(Thesaurus, "coverage", lambda *a, **k: counts.append(1) or count(*a, **k))

    def missing():
        return {row["term"] for row in api("coverage")["report"]["missing"]}

    assert "firmware" in missing() & missing()
    assert len(counts) == 1
    api("place", term="firmware", position="beside", concept="ROM")
    assert "firmware" not in missing()
    with Thesaurus.open(db) as other:
        other.add([document("US9", "A turbine is driven.")])
    assert "turbine" in missing()


def test_reads_go_on_while_an_edit_waits_for_another_writer(api, db):
    with Thesaurus.open(db) as other, ThreadPoolExecutor(1) as pool:
        with other.store.writing():
            other.add([document("US9", "A bolt holds a turbine.")])
            waiting = pool.submit(api, "reject", a="EEPROM", b="ROM")
            assert len(api("search", text="bolt", model="tfidf")["hits"]) == 1
            assert api("suggest", typed="batt") and api("queue")["total"] == 3
            assert not waiting.done()
        assert waiting.result()["decided"] == 1
    assert len(api("search", text="bolt", model="tfidf")["hits"]) == 2


def test_a_busy_port_and_a_missing_database_get_one_line(cli, original, db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = cli("serve", original, "--port", taken.getsockname()[1])
    missing = cli("serve", db, "--port", 0)
    assert "--port" in busy.err and "no such database" in missing.err
    assert [(x.status, x.err.count("\n")) for x in (busy, missing)] == [(1, 1)] * 2
    assert not db.exists()


def test_the_command_serves_on_loopback_logs_nothing_and_leaves_one_file(db):
    Thesaurus.open(db, create=True).close()
    program = "from thesaurus.commands import main; main()"
    command = [sys.executable, "-c", program, "serve", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[1]
            with httpx.Client(timeout=60, trust_env=False) as client:
                added = client.post(f"{address}api/add_concept", json={"term": "secret"})
        finally:
            server.send_signal(signal.SIGINT)
        assert address.startswith("http://127.0.0.1:") and added.json()["change"] == 1
        assert (server.stderr.read(), server.wait()) == ("", 0)
    assert list(db.parent.iterdir()) == [db]
