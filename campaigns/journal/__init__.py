"""The one door for writes, and the history that it keeps."""

from campaigns.journal.act import Act
from campaigns.journal.door import action, locked

__all__ = ["Act", "action", "locked"]
