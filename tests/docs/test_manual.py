"""The manual's examples work, and it leaves nothing out.

A page's fenced blocks run in order, in a folder of their own:

- `sh` (or no language): each `thesaurus` command must succeed.
- `console`: the same for each line after a `$`, and it must print what follows. `...` stands for
  any text. Scores, shares and spacing may differ, since they move whenever a model is retrained.
- `pycon` is a doctest, and `python` must not raise.
- A block with `title="NAME"` is saved under that name.
"""

import dataclasses
import doctest
import inspect
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from thesaurus import Thesaurus, progress
from thesaurus.commands import app
from thesaurus.mining.analogies.settings import Settings

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
SHELL_TOOLS = ("gzip", "grep")  # other programs, such as installers and pytest, are not run


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def steps(language, block):
    """Each command of a block, with the output that is shown for it."""
    block = block.replace("\\\n", " ")
    if language == "console":
        return [step.partition("\n")[::2] for step in re.split(r"(?m)^\$ ", block)[1:]]
    return [(line, "") for line in block.splitlines()]


def shows(shown, printed):
    def loosely(text):
        return " ".join(re.sub(r"\d+\.\d+|\d+%", "#", text).split())

    return doctest.OutputChecker().check_output(loosely(shown), loosely(printed), doctest.ELLIPSIS)


@pytest.fixture
def follow(cli, tmp_path, monkeypatch):
    """Run a page's examples, and count them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("thesaurus.web.server.serve", lambda *_: None)

    def run(line):
        """What a command prints, or None if it is not one to run."""
        words = shlex.split(line.removeprefix("uv run "), comments=True)
        if words and words[0] in SHELL_TOOLS:
            return subprocess.check_output(line, shell=True, encoding="utf-8")
        if words[:1] != ["thesaurus"] or words == ["thesaurus", "demo"]:
            return None
        target = words[-1] if words[-2:-1] == [">"] else None
        outcome = cli(*words[1 : -2 if target else None])
        assert outcome.status == 0, f"{line}\n{outcome.err}"
        if target:
            Path(target).write_text(outcome.out, encoding="utf-8")
        return outcome.out

    def follow(name):
        progress.listen(progress.Listener())
        text, count, names = page(name), 0, {}
        for language, title, block in FENCE.findall(text):
            if title:
                Path(title).write_text(block, encoding="utf-8")
            elif language == "python":
                exec(block, names)
                count += 1
            elif language in ("", "sh", "console"):
                for line, shown in steps(language, block):
                    if (printed := run(line)) is not None:
                        assert not shown or shows(shown, printed), f"{line}\n{printed}"
                        count += 1
        session = "\n".join(block for kind, _, block in FENCE.findall(text) if kind == "pycon")
        test = doctest.DocTestParser().get_doctest(session, names, name, None, 0)
        report = []
        failed, tried = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
        assert not failed, "".join(report)
        return count + tried

    return follow


@pytest.mark.parametrize(
    ("name", "least"),
    [("README.md", 6), ("README.ja.md", 4), ("docs/commands.md", 25), ("docs/library.md", 25)],
)
def test_the_examples_work_on_the_demo(follow, demo, name, least):
    shutil.copy(demo, "demo.db")
    assert follow(name) >= least


def test_the_tutorial_works_on_real_data(follow, shared):
    Path("data").symlink_to(shared)
    assert follow("docs/tutorial.md") >= 15


def commands(group=None):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        yield name, command
        if hasattr(command, "commands"):
            yield from commands(command)


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


COMMANDS = dict(commands())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_documented_with_its_options(name):
    text = page("docs/commands.md")
    usage = re.search(rf"(?m)^\| `{name} ([^`]+)` \|", text)
    assert usage, f"docs/commands.md has no row for `{name}`"
    filters = re.search(r"(?s)FILTERS are .*?\n\n", text)[0]
    parameters = COMMANDS[name].params
    real = options_in(" ".join(o for p in parameters for o in [*p.opts, *p.secondary_opts]))
    assert not real - options_in(usage[1].replace("FILTERS", filters))


def test_every_documented_option_exists():
    real = {o for c in COMMANDS.values() for p in c.params for o in [*p.opts, *p.secondary_opts]}
    assert options_in(page("docs/commands.md")) - real == {"--help", "--extra"}  # uv's


def test_every_public_method_is_documented_with_its_parameters():
    documented = dict(
        re.findall(r"`(?:Thesaurus\.)?(\w+)\((.*?)\)`", page("docs/library.md"))[::-1]
    )
    missing = []
    for name, method in inspect.getmembers(Thesaurus, callable):
        if name.startswith("_"):
            continue
        if name not in documented:
            missing.append(name)
            continue
        named = {"self", *re.findall(r"\w+", documented[name])}
        missing += [f"{name}({p})" for p in inspect.signature(method).parameters if p not in named]
    assert not missing


def test_every_setting_of_the_paper_is_documented():
    text = page("docs/library.md")
    assert not [f.name for f in dataclasses.fields(Settings) if f"`{f.name}`" not in text]
