"""The folder that holds everything a site has stored."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

DATABASE = "weathergage.sqlite3"
KEY = "secret_key"
# How the name of an unfinished file or folder begins.
DRAFT = ".draft-"


def secret_key(folder: Path) -> str:
    """Read the site's secret key, making it on the first run."""
    path = folder / KEY
    if not path.exists():
        # Linked into place whole, so that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
