"""Paths to streams of bytes or text: folders, gzip, zip and tar, encodings, and the limits."""

import codecs
import gzip
import lzma
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from thesaurus.errors import InputError

MEGABYTE = 1 << 20
MAX_RECORD = 128 * MEGABYTE  # one line, table row, XML record or document
MAX_EXPANSION = 200  # times an archive's own size, once it has given FREE_EXPANSION bytes
FREE_EXPANSION = 256 * MEGABYTE
MAX_ARCHIVE_DEPTH = 5
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc-jp", "cp1252"]
TOO_LARGE = f"is over the limit of {MAX_RECORD // MEGABYTE} MB; split it"
UNREADABLE = "is not text, or its encoding is mixed or in doubt; save it as UTF-8 text"

_CHUNK = MEGABYTE
_JAPANESE = re.compile(r"[ぁ-ヿ一-龥]{2}|[ｦ-ﾟ]{3}")
_ESCAPES = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")  # a few would make a short text look binary
# Python leaves five bytes of Windows-1252 undefined; Windows and browsers read them as Latin-1.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_OFFICE_TEXTS = (".doc", ".docx", ".docm", ".odt", ".ppt", ".pptx", ".odp")
_NOT_A_WORKBOOK = "is a word processor's file or a presentation; save it as plain text"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip member
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


@dataclass
class Allowance:
    """How many more bytes a file on disk may expand to."""

    left: float = float("inf")


class Source:
    """One file, on disk or in an archive. Look at `head` or `start`, then read it once."""

    def __init__(self, name: str, stream: IO[bytes], allowance: Allowance | None = None) -> None:
        self.name = name
        self.allowance = allowance or Allowance()
        self._stream = stream
        self._unread = b""
        self.head = self._unread = self.read(_CHUNK)

    @property
    def path(self) -> PurePosixPath:
        """The name without .gz, for its stem and suffix."""
        path = PurePosixPath(self.name)
        return path.with_suffix("") if path.suffix.lower() == ".gz" else path

    @property
    def is_workbook(self) -> bool:
        """Other zip files are unpacked before a reader sees them."""
        return self.head.startswith((b"\xd0\xcf\x11\xe0", b"PK\x03\x04"))

    @cached_property
    def start(self) -> str:
        """The first characters, to recognise a format by. Empty for a binary file."""
        if self.is_workbook or not self._encoding:
            return ""
        return self.head[:200_000].decode(self._encoding, "ignore").lstrip("\ufeff")

    def error(self, problem: str, place: str = "") -> InputError:
        return InputError(self.name, problem, place)

    def require_text(self) -> None:
        if not self._encoding or "\0\0" in self.start:
            raise self.error(UNREADABLE)

    def read(self, size: int) -> bytes:
        """Up to `size` bytes as stored."""
        if self._unread:
            data, self._unread = self._unread[:size], self._unread[size:]
            return data
        with _reading(self.name):
            data = self._stream.read(size)
        self.allowance.left -= len(data)
        if self.allowance.left < 0:
            raise self.error(f"expands over {MAX_EXPANSION} times; unpack it first if it is sound")
        return data

    def content(self) -> bytes:
        """All the bytes as stored."""
        return b"".join(self._limited(iter(lambda: self.read(_CHUNK), b"")))

    def text(self) -> str:
        """All the text, with its line breaks as they are."""
        return self.decode(b"".join(self._limited(self.chunks())))

    def lines(self) -> Iterator[str]:
        """Each line with its line break."""
        return map(self.decode, self.byte_lines(), range(1, 1 << 62))

    def decode(self, data: bytes, line: int = 1) -> str:
        """The text of part of `chunks`, which starts on the given line."""
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            line += data.count(b"\n", 0, error.start)
            raise self.error(UNREADABLE, f"line {line}") from None

    def byte_lines(self) -> Iterator[bytes]:
        """Each line in UTF-8, with its line break."""
        pending: list[bytes] = []
        count = size = 0
        for chunk in self.chunks():
            pending.append(chunk)
            size += len(chunk)
            if b"\n" in chunk or b"\r" in chunk:
                *whole, last = b"".join(pending).splitlines(keepends=True)
                yield from whole
                pending, size, count = [last], len(last), count + len(whole)
            if size > MAX_RECORD:
                raise self.error(TOO_LARGE, f"line {count + 1}")
        yield from b"".join(pending).splitlines(keepends=True)

    def chunks(self) -> Iterator[bytes]:
        """The content in UTF-8, whatever it is stored in, with no byte-order mark."""
        chunk, encoding = self.read(_CHUNK), self._encoding
        if chunk.isascii() and not (encoding or "").startswith("utf-16"):
            while chunk and chunk.isascii():  # says nothing about the encoding yet
                yield chunk
                chunk = self.read(_CHUNK)
            chunk += self.read(_CHUNK)
            encoding = _encoding_of(chunk)
        if not encoding:
            raise self.error(UNREADABLE)
        rest = iter(lambda: self.read(_CHUNK), b"")
        if encoding.startswith("utf-8"):
            yield chunk.removeprefix(codecs.BOM_UTF8)
            yield from rest
            return
        if encoding == "cp1252":
            yield from (
                codecs.charmap_decode(c, None, _WINDOWS)[0].encode() for c in chain([chunk], rest)
            )
            return
        decoder, line = codecs.getincrementaldecoder(encoding)(), 1
        try:
            while chunk:
                text = decoder.decode(chunk)
                line += text.count("\n")
                yield text.encode()
                chunk = next(rest, b"")
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise self.error(UNREADABLE, f"from line {line}") from None

    @cached_property
    def _encoding(self) -> str | None:
        return _encoding_of(self.head)

    def _limited(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > MAX_RECORD:
                raise self.error(TOO_LARGE)
            yield chunk


def open_sources(paths: Iterable[Path]) -> Iterator[Source | InputError]:
    """Every file in the paths, unpacked, or why it cannot be opened. A missing path raises."""
    paths = list(paths)
    for path in paths:
        if not path.exists():
            raise InputError(path, "no such file or folder; check the path")
    return (source for path in paths for file in files_in(path) for source in _open(file))


def _encoding_of(data: bytes) -> str | None:
    """The library's answer, unless it would garble the text: then the file is refused."""
    import chardet

    if b"\0" not in data:  # lines of ASCII would only drown the evidence
        data = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
    guess = chardet.detect(
        data.translate(_ESCAPES), include_encodings=ENCODINGS, max_bytes=4 * _CHUNK
    )
    found = guess["encoding"] and codecs.lookup(guess["encoding"]).name
    return None if _garbles(found, data) else found


def _garbles(encoding: str | None, data: bytes) -> bool:
    """A few words are too little to go by, and a stray byte makes any text look Western."""
    if encoding == "cp932":  # accented letters, each taken with its neighbour for a kanji
        return not re.search(r"[^\0-\x7f]{2}", data.decode(encoding, "ignore"))
    if encoding == "cp1252":
        others = (data.decode(other, "replace") for other in ("cp932", "euc_jp"))
        utf8 = data.decode(errors="replace")
        mostly_utf8 = len(utf8) - len(utf8.encode("ascii", "ignore")) > 2 * utf8.count("\ufffd")
        return mostly_utf8 or any(map(_is_japanese, others))
    return False


def _is_japanese(text: str) -> bool:
    """Whether text, decoded with replacements, has Japanese words and hardly a broken character."""
    return 10 * text.count("\ufffd") < len(_JAPANESE.findall(text))


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(p for p in path.rglob("*") if p.is_file() and _shown(p.relative_to(path).parts))


def _shown(parts: Iterable[str]) -> bool:
    """False for what a file manager hides, and for Office's lock files."""
    return not any(p.startswith((".", "~$", "__MACOSX")) and p != ".." for p in parts)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise InputError(name, "permission denied; make it readable") from None
    except (*_DAMAGE, ValueError, NotImplementedError) as error:
        raise InputError(name, f"is damaged or cut short ({error}); get it again") from None


def _open(path: Path) -> Iterator[Source | InputError]:
    size = path.stat().st_size if path.is_file() else float("inf")  # a pipe has no size
    allowance = Allowance(FREE_EXPANSION + MAX_EXPANSION * size)
    return _enter(path.as_posix(), partial(path.open, "rb"), allowance, 0)


def _enter(
    name: str, opener: Callable[[], Any], allowance: Allowance, depth: int
) -> Iterator[Source | InputError]:
    """What one file or archive member holds. Its failure does not stop those after it."""
    try:
        with _reading(name), opener() as stream:
            yield from _unpack(name, stream, allowance, depth)
    except InputError as error:
        yield error


def _unpack(
    name: str, stream: IO[bytes], allowance: Allowance, depth: int
) -> Iterator[Source | InputError]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise InputError(name, f"archives are nested over {MAX_ARCHIVE_DEPTH} deep; unpack it")
    source = Source(name, stream, allowance)
    packed = cast(IO[bytes], source)  # gzip and tarfile only call read
    if source.is_workbook and source.path.suffix.lower() in _OFFICE_TEXTS:
        raise source.error(_NOT_A_WORKBOOK)
    if source.head.startswith(b"\x1f\x8b"):
        yield from _unpack(name, cast(IO[bytes], gzip.open(packed)), allowance, depth + 1)  # noqa: SIM115
    elif source.head[257:262] == b"ustar":
        with tarfile.open(fileobj=packed, mode="r|") as tar:
            for member in tar:
                if member.isfile() and _shown(PurePosixPath(member.name).parts):
                    opener = partial(tar.extractfile, member)
                    yield from _enter(f"{name}/{member.name}", opener, allowance, depth + 1)
    elif source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with ExitStack() as stack:
            if depth or not stream.seekable():  # a zip file is read from its end
                stream = stack.enter_context(tempfile.TemporaryFile())
                stream.writelines(iter(lambda: source.read(_CHUNK), b""))
            yield from _unzip(name, stream, allowance, depth)
    else:
        yield source


def _unzip(
    name: str, stream: IO[bytes], allowance: Allowance, depth: int
) -> Iterator[Source | InputError]:
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > allowance.left:
            raise InputError(name, f"expands over {MAX_EXPANSION} times; unpack it first")
        if "word/document.xml" in archive.namelist():
            raise InputError(name, _NOT_A_WORKBOOK)
        if {"[Content_Types].xml", "META-INF/manifest.xml"} & set(archive.namelist()):
            stream.seek(0)
            yield Source(name, stream)
            return
        for member in members:
            inner = f"{name}/{_member_name(member)}"
            if member.flag_bits & _ENCRYPTED:
                yield InputError(inner, "needs a password; unpack it first")
            elif not inner.endswith("/") and _shown(PurePosixPath(member.filename).parts):
                yield from _enter(inner, partial(archive.open, member), allowance, depth + 1)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Japanese Windows writes names in Shift_JIS, and macOS in UTF-8, without saying so."""
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename
    stored = member.filename.encode("cp437")
    encoding = _encoding_of(stored) or "cp932"
    return member.filename if encoding == "cp1252" else stored.decode(encoding, "replace")
