"""Word similarity from a small sentence-embedding model. It only suggests: the taxonomy decides.

Nothing but `fetch` uses the network. The model takes seconds to import, so its vectors are kept in the data folder,
and a process that meets no new word never loads it.
"""

import math
import sqlite3
import threading
from array import array
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache
from operator import mul
from pathlib import Path
from typing import Any

from backend.messages.errors import InputError
from backend.settings import Settings

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REDUCED = (
    "The word model is not installed, so messages are misread more often, and an unknown word gets no suggestions "
    "except for its spelling. Run `forethought setup` once, with a network connection."
)
_FILES = ["*.json", "vocab.txt", "model.safetensors"]
_LONGEST = 200  # characters of a text that count: these are names, not documents
_SELECT = "SELECT vector FROM vectors WHERE text = ?"

_loading = threading.Lock()


def nearest(phrase: str, candidates: Iterable[str], k: int) -> list[tuple[str, float]]:
    """The `k` candidates closest in meaning, best first, with their cosines. Empty if the weights are missing."""
    texts = {candidate: _plain(candidate) for candidate in candidates}
    vectors = _vectors({_plain(phrase), *texts.values()}) if texts else {}
    if not vectors:
        return []
    wanted = vectors[_plain(phrase)]
    cosines = ((candidate, math.fsum(map(mul, wanted, vectors[text]))) for candidate, text in texts.items())
    return sorted(cosines, key=lambda pair: (-pair[1], pair[0]))[:k]


def installed() -> bool:
    """Whether the weights are on this machine. If not, show `REDUCED`."""
    return folder() is not None


def ready() -> bool:
    """Whether the model is loaded, so that `nearest` answers at once even for new words."""
    return _load.cache_info().currsize > 0


def warm() -> threading.Thread:
    """Load the model in the background."""
    thread = threading.Thread(target=_encode, args=([],), name="embeddings", daemon=True)
    thread.start()
    return thread


def fetch() -> None:
    """Download the weights (90 MB), unless they are here already."""
    from huggingface_hub import snapshot_download

    if installed():
        return
    try:
        snapshot_download(MODEL, allow_patterns=_FILES)
    except OSError as error:
        raise InputError(f"{MODEL} could not be downloaded: {error}") from error


def _plain(text: str) -> str:
    return " ".join(text[:_LONGEST].replace("_", " ").lower().split())


def _vectors(texts: set[str]) -> dict[str, Sequence[float]]:
    """Unit vectors for all of the texts, or for none."""
    home = Settings.from_environment().home
    home.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(home / f"{MODEL.partition('/')[2]}.vectors", timeout=30)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        kept = {text: row[0] for text in texts for row in store.execute(_SELECT, (text,))}
        if missing := sorted(texts - kept.keys()):
            if not (fresh := dict(zip(missing, _encode(missing), strict=False))):
                return {}
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
            kept |= fresh
    return {text: array("f", vector) for text, vector in kept.items()}


def _encode(texts: list[str]) -> list[bytes]:
    if (weights := folder()) is None:
        return []
    with _loading:  # the tokenizer is not safe to share between threads either
        vectors = _load(weights).encode(texts, normalize_embeddings=True, show_progress_bar=False)
    return [vector.tobytes() for vector in vectors]


def folder() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache(MODEL, "model.safetensors")
    return Path(weights).parent if isinstance(weights, str) else None


@cache
def _load(folder: Path) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return SentenceTransformer(str(folder), device="cpu", local_files_only=True)
