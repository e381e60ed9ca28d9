"""Files that appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from campaigns.rules.state import Refusal

DRAFT = ".draft-"


@contextmanager
def written_whole(path: Path, replaces: bytes = b"") -> Iterator[IO[bytes]]:
    """A file that only its owner can read. One already there must begin with `replaces`."""
    if path.exists():
        with path.open("rb") as old:
            if old.read(len(replaces)) not in (b"", replaces):
                raise Refusal(f"{path} is another kind of file. Choose a new name.")
    handle, name = tempfile.mkstemp(prefix=DRAFT, dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
