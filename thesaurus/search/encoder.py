"""A pretrained sentence encoder on ONNX Runtime, and encoding the stored documents with it."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import numpy as np

from thesaurus import progress
from thesaurus.arrays import unit
from thesaurus.errors import ThesaurusError
from thesaurus.kernels import Floats
from thesaurus.parallel import in_threads
from thesaurus.records import FIELDS, Document
from thesaurus.store import Store, documents, vectors
from thesaurus.text.cleaning import clean

TOKENS = 256  # of a text, from its start
_CHARACTERS = 16 * TOKENS
_SAVED_TOGETHER = 128

_TOKENIZER = "tokenizer.json"
# The first that is there: a quantised file is smaller and faster.
_NETWORKS = [
    f"{folder}{file}.onnx"
    for file in ("model_quantized", "model_quint8_avx2", "model")
    for folder in ("onnx/", "")
]


class Encoder:
    """The model in a folder or, if there is no such folder, of that name on Hugging Face."""

    def __init__(self, name: str) -> None:
        if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise ThesaurusError("An encoder needs an extra. Install patent-thesaurus[encoder].")
        # Both libraries report on their use unless they find these when they are imported.
        os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
        import onnxruntime
        import tokenizers

        self.name = name
        files = _files(Path(name).expanduser()) if _is_path(name) else _fetched(name)
        if not files:
            raise ThesaurusError(
                f"{name}: an encoder needs {_TOKENIZER} and model.onnx or onnx/model.onnx. "
                "Name one that has them, such as Xenova/all-MiniLM-L6-v2."
            )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a text to each core is faster than all cores to a text
        options.log_severity_level = 4  # faults come as exceptions too
        with self._explaining():
            self.key = hashlib.sha256(b"".join(map(_digest, files))).hexdigest()[:16]
            tokenizer = tokenizers.Tokenizer.from_file(str(files[0]))
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(max_length=TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(
                str(files[1]), options, providers=["CPUExecutionProvider"]
            )
            self._inputs = [given.name for given in self._session.get_inputs()]
            outputs = [made.name for made in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

    def encode(self, given: Sequence[Document]) -> Floats:
        """A row of length 1 for each document."""
        return unit(np.array(list(in_threads(self._encode, map(opening, given)))))

    def _encode(self, text: str) -> Floats:
        """The mean over the tokens. In a batch, quantising would let texts affect one another."""
        with self._explaining():
            ids = np.array([self._tokenizer.encode(text).ids or [0]], np.int64)
            known = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
            feed = {name: known[name] for name in self._inputs if name in known}
            (output,) = self._session.run([self._output], feed)
        return np.asarray(output.reshape(-1, output.shape[-1]).mean(axis=0), np.float32)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no other common class
            raise ThesaurusError(
                f"{self.name}: not a sentence encoder that can be run ({_cause(error)}). "
                "Fetch it again, or name another."
            ) from error


def opening(document: Document) -> str:
    """What the encoder reads: the title, then the abstract, the claims and the description."""
    paragraphs = sorted(document.paragraphs, key=lambda paragraph: FIELDS.index(paragraph.field))
    return "\n".join(clean(p.text[:_CHARACTERS]) for p in paragraphs[:TOKENS])[:_CHARACTERS]


def quantised(vector: Floats) -> bytes:
    return bytes(np.rint(127 * vector / abs(vector).max(initial=1e-9)).astype(np.int8))


def encode_documents(store: Store, encoder: Encoder) -> None:
    """Give every document a vector. It commits as it goes, so an interruption loses little."""
    if not (serials := vectors.lacking(store, encoder.key)):
        return
    steps = progress.track(serials, "Encoding", len(serials))
    while some := list(islice(steps, _SAVED_TOGETHER)):
        with store.reading():
            rows = documents.by_serial(store, some)
            texts = [documents.whole(store, row) for row in rows.values()]
        encoded = map(quantised, encoder.encode(texts))
        vectors.insert(store, encoder.key, zip(rows, encoded, strict=False))


def _is_path(name: str) -> bool:
    """What cannot be a name on Hugging Face is not sent there."""
    return Path(name).exists() or name.startswith((".", "~", "/")) or name.count("/") != 1


def _files(folder: Path) -> list[Path]:
    """The tokenizer and the network, or nothing if either is missing."""
    if not folder.is_dir():
        raise ThesaurusError(
            f"{folder}: no such folder. Give an encoder's folder, or its name as OWNER/MODEL."
        )
    networks = [folder / file for file in _NETWORKS if (folder / file).is_file()]
    return [folder / _TOKENIZER, networks[0]] if networks and (folder / _TOKENIZER).exists() else []


def _fetched(name: str) -> list[Path]:
    """From Hugging Face's cache, with no request. Failing that, downloaded into the cache."""
    import huggingface_hub as hub
    from huggingface_hub.errors import RemoteEntryNotFoundError

    for file in _NETWORKS:
        kept = [hub.try_to_load_from_cache(name, part) for part in (_TOKENIZER, file)]
        if all(isinstance(path, str) for path in kept):
            return list(map(Path, kept))
    progress.note(f"Downloading {name} from Hugging Face. This happens once.")
    try:
        for file in _NETWORKS:
            with suppress(RemoteEntryNotFoundError):
                return [Path(hub.hf_hub_download(name, part)) for part in (_TOKENIZER, file)]
    except (OSError, ValueError) as error:
        raise ThesaurusError(
            f"{name}: no such folder, and Hugging Face did not give it ({_cause(error)}). "
            "Check the name and the connection."
        ) from error
    return []


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".")
