import shutil
import socket
import threading

import httpx
import pytest
import uvicorn
from samples import document, import_text, propose

from thesaurus import Thesaurus
from thesaurus.web.server import workbench

RECORDS = """\
storage device
semiconductor memory
  UF solid-state memory
  SC EG01
  BT storage device
  NT ROM
battery
  UF cell
biological cell
  UF cell
<img src=x onerror=alert(1)> disk
  BT storage device
半導体メモリ
  読み ハンドウタイメモリ
"""
DOCUMENTS = [
    document("US1", "A semiconductor memory stores a program.", title="Recorder"),
    document("US2", "A ROM holds firmware. A processor reads the firmware.", title="Boot circuit"),
    document("US3", "A fastener joins a lid to a housing.", title="Case"),
    document("US4", "A bolt secures the wheel.", title="Hub", publication_date="2001-02-03"),
    document("US5", "𠮷 A valve <script>alert(1)</script> opens.", title="=1+1", classes=("<b>X",)),
    document("JP1", "半導体メモリがプログラムを記憶する。", title="記録装置"),
]


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "original.db"
    with Thesaurus.open(path, create=True) as thesaurus:
        import_text(thesaurus, RECORDS)
        thesaurus.add(DOCUMENTS)
        # Search never follows an antonym, so only retyping the first can change a search.
        propose(
            thesaurus,
            ("bolt", "antonym", "fastener", 0.9),
            ("EEPROM", "broader", "ROM", 0.8),
            ("accumulator", "synonym", "cell", 0.7),
        )
    return path


@pytest.fixture
def served(original, db):
    """The address of a workbench on a fresh copy of the small database."""
    shutil.copy(original, db)
    server = uvicorn.Server(uvicorn.Config(workbench(db), log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(served):
    with httpx.Client(base_url=served, timeout=120, trust_env=False, verify=False) as opened:
        yield opened


@pytest.fixture
def api(client):
    def call(name, status=200, **arguments):
        response = client.post(f"/api/{name}", json=arguments)
        assert response.status_code == status, response.text
        return response.json()

    return call
