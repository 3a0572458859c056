"""The build's cache, in the user's cache folder. Any number of builds can share it at once."""

import hashlib
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

KEPT_SECONDS = 14 * 24 * 3600


def folder() -> Path:
    """`NOS_CACHE_DIR`, or else where the system keeps the user's caches."""
    root = os.environ.get("NOS_CACHE_DIR") or user_cache_path("nos-rules", False)
    return Path(root).resolve() / "nos-site"


def digest(*parts: str | bytes | Path) -> str:
    """A short name for these contents; a path stands for its file's bytes."""
    total = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return total.hexdigest()[:16]


def entry(kind: str, key: Callable[[], str], fill: Callable[[Path], object]) -> Path:
    """The folder for this key, made by `fill` the first time. It appears whole or not at all."""
    before = key()
    final = folder() / f"{kind}-{before}"
    if not final.is_dir():
        final.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=final.parent, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            fill(draft)
            if key() != before:  # a source was edited meanwhile: no later build may trust this
                final = folder() / f"edited-{uuid.uuid4().hex}"
            try:
                draft.rename(final)
            except OSError:
                if not final.is_dir():  # otherwise another build got there first
                    raise
    os.utime(final)
    return final


def held(kind: str, key: str) -> Path | None:
    """The folder for this key, if a build has made it."""
    if not (folder() / f"{kind}-{key}").is_dir():
        return None
    os.utime(folder() / f"{kind}-{key}")
    return folder() / f"{kind}-{key}"


def prune() -> None:
    """Drop what no build has used for two weeks."""
    for path in folder().glob("*"):
        try:
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                # Renamed first, so that half a folder is never taken for an entry.
                shutil.rmtree(path.rename(path.with_name(f"old-{time.time_ns()}")))
        except OSError:
            continue  # another build is pruning too
