"""Japanese sentences with their dependencies, from three sources, in one form."""

import gzip
import json
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.data import CORPORA
from thesaurus.text import analyse
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import clean


class Node(NamedTuple):
    """A word of Universal Dependencies."""

    text: str
    start: int
    pos: str
    relation: str
    head: int  # its own index, for the root
    opens_chunk: bool


class Tree(NamedTuple):
    text: str
    nodes: list[Node]

    def chunks(self) -> list[range]:
        """For each node, the characters of its bunsetsu."""
        spans: list[range] = []
        end = len(self.text)
        for index in reversed(range(len(self.nodes))):
            node = self.nodes[index]
            if node.opens_chunk or index == 0:
                spans += [range(node.start, end)] * (len(self.nodes) - index - len(spans))
                end = node.start
        return spans[::-1]


def read_conllu(path: Path) -> Iterator[Tree]:
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        text = block.split("# text = ")[1].partition("\n")[0]
        nodes: list[Node] = []
        end = 0
        for row in (line.split("\t") for line in block.split("\n") if line[0] != "#"):
            start = text.index(row[1], end)
            end = start + len(row[1])
            head = int(row[6]) - 1 if int(row[6]) else len(nodes)
            nodes.append(Node(row[1], start, row[3], row[7], head, "BunsetuBILabel=B" in row[9]))
        yield Tree(text, nodes)


def read_knp(path: Path) -> Iterator[Tree]:
    """One node for each bunsetsu; its relation is "conj" or "dep"."""
    for block in gzip.decompress(path.read_bytes()).decode().split("EOS\n")[:-1]:
        text, nodes = "", list[Node]()
        for head, kind, lines in re.findall(
            r"^\* (-?\d+)([DPAI]).*\n((?:(?!\* -?\d).*\n)+)", block, re.M
        ):
            chunk = "".join(re.findall(r"^(?!\+ -?\d+[DPAI])(\S+) ", lines, re.M))
            parent = len(nodes) if head == "-1" else int(head)
            nodes.append(Node(chunk, len(text), "", "dep" if kind == "D" else "conj", parent, True))
            text += chunk
        if all(node.head < len(nodes) for node in nodes):
            yield Tree(text, nodes)


def parse_with_ginza(sentences: Iterable[str]) -> Iterator[Tree]:
    import ginza
    import spacy

    for parsed in spacy.load("ja_ginza", exclude=["ner"]).pipe(sentences, batch_size=32):
        labels = ginza.bunsetu_bi_labels(parsed[:])
        nodes = [
            Node(token.text, token.idx, token.pos_, token.dep_, token.head.i, label == "B")
            for token, label in zip(parsed, labels, strict=True)
        ]
        yield Tree(parsed.text, nodes)


def patent_trees(cache: Path, count: int = 7000) -> list[Tree]:
    """GiNZA's parses of sentences drawn evenly from the patents. They take minutes to make."""
    if not cache.exists():
        trees = parse_with_ginza(_patent_sentences(count))
        cache.write_text(json.dumps(list(trees), ensure_ascii=False), "utf-8")
    stored: Sequence[Any] = json.loads(cache.read_bytes())
    return [Tree(text, [Node(*node) for node in nodes]) for text, nodes in stored]


def _patent_sentences(count: int) -> list[str]:
    sentences: set[str] = set()
    for corpus in CORPORA["ja"]:
        for document in map(json.loads, gzip.decompress(corpus.read_bytes()).splitlines()):
            text = clean(document.get("description") or "")
            sentences.update(re.findall("(?<=[。\n】])[^。\n【】 =]{15,120}。", text)[:150])
    return list(map(_without_signs, random.Random(0).sample(sorted(sentences), count)))


def _without_signs(sentence: str) -> str:
    """GiNZA takes a reference sign for the head of its phrase, and parses better without them."""
    found = analyse([re.sub(r"\([^()]*\)", "", sentence)], "ja")
    return "".join(found.words[word] for word in found.tokens[found.tags != Tag.SIGN])
