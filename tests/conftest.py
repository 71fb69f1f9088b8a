import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from thesaurus import Thesaurus, sample
from thesaurus.commands import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture
def thesaurus(db):
    with Thesaurus.open(db, create=True) as opened:
        yield opened


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The sample, imported, added and mined. A test that writes takes a copy."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    with Thesaurus.open(path, create=True) as opened:
        opened.import_(sample.THESAURUS)
        opened.add(sample.DOCUMENTS)
        opened.mine()
    return path


@pytest.fixture
def lucene():
    """Run a Java source file against Lucene, and give what it prints."""
    parts = ("core", "analyzers-common", "queryparser")
    jars = [jar for part in parts for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")]
    if not (jars and shutil.which("javac")):
        pytest.skip("needs a JDK and Lucene 8: apt install default-jdk-headless liblucene8-java")

    def run(program, *arguments, stdin=""):
        command = ["java", "-cp", ":".join(map(str, jars)), program, *arguments]
        return subprocess.check_output(command, input=stdin, encoding="utf-8")

    return run
