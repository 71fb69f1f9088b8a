"""What ten times the input costs, for awkward shapes: python -m benchmarks.growth"""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.timing import row
from thesaurus import Document, Paragraph, Thesaurus

Steps = Iterator[tuple[str, Callable[[], object]]]

WORDS = {
    "en": ["the", "pump", "moves", "a", "valve", "with", "fuel", "and", "heated", "of", "seal,"],
    "ja": ["ポンプ", "が", "弁", "を", "動かし", "、", "燃料", "の", "加熱した", "と", "制御部"],
}


def sentence(lang: str) -> Callable[[Thesaurus, int], Steps]:
    def steps(thesaurus: Thesaurus, size: int) -> Steps:
        text = (" " * (lang == "en")).join(random.Random(0).choices(WORDS[lang], k=size))
        yield "add", lambda: thesaurus.add([Document("D", (Paragraph("claims", "1", text),))])
        yield "mine", thesaurus.mine
        yield "search", lambda: thesaurus.search(WORDS[lang][6])

    return steps


def hierarchy(parent: Callable[[int], int]) -> Callable[[Thesaurus, int], Steps]:
    def steps(thesaurus: Thesaurus, size: int) -> Steps:
        file = thesaurus.store.path.with_name("terms.txt")
        file.write_text("".join(f"t{n}x\n  BT t{parent(n)}x\n\n" for n in range(1, size + 1)))
        yield "import", lambda: thesaurus.import_(file)
        yield "check", thesaurus.check
        yield "show", lambda: [thesaurus.show(f"t{n}x") for n in (0, size)]
        yield "path", lambda: thesaurus.path("t1x", f"t{size}x")
        yield "export", lambda: thesaurus.export(file.with_suffix(".ttl"))
        yield "merge", lambda: thesaurus.merge("t0x", "t1x")
        yield "undo", thesaurus.undo

    return steps


SHAPES = {
    "One English sentence of 1,000,000 words": (sentence("en"), 1_000_000),
    "One Japanese sentence of 1,000,000 words": (sentence("ja"), 1_000_000),
    "A hierarchy 10,000 deep": (hierarchy(lambda n: n - 1), 10_000),
    "A concept with 100,000 children": (hierarchy(lambda _: 0), 100_000),
}


def seconds(steps: Callable[[Thesaurus, int], Steps], size: int) -> dict[str, float]:
    found = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Thesaurus.open(Path(folder) / "growth.db", create=True) as thesaurus,
    ):
        for name, step in steps(thesaurus, size):
            start = time.perf_counter()
            step()
            found[name] = time.perf_counter() - start
    return found


if __name__ == "__main__":
    row("Input", "Seconds (times what a tenth of it takes)")
    row("---", "---")
    for shape, (steps, size) in SHAPES.items():
        _, tenth, whole = (seconds(steps, size // part) for part in (100, 10, 1))  # _ warms up
        row(shape, ", ".join(f"{s} {whole[s]:.2f} ({whole[s] / tenth[s]:.0f})" for s in whole))
