"""What an action does to the chest is shown before it is done, and must still hold when it is."""

from campaigns.viewer import Viewer
from engine.core.state import Refusal, State


class Quote(State, frozen=True):
    """The ledger lines that an action would make: a purpose and dollars, below 0 if paid out."""

    lines: tuple[tuple[str, int], ...] = ()

    @property
    def total(self) -> int:
        return sum(dollars for _, dollars in self.lines)


class Quoted(Exception):
    """Ends an action that was only asked for its price."""

    def __init__(self, quote: Quote) -> None:
        self.quote = quote


class Requoted(Refusal):
    """The form showed another total."""

    def __init__(self, message: str, total: int) -> None:
        super().__init__(message)
        self.total = total


def check_quote(viewer: Viewer, total: int) -> None:
    """A form that showed no total moves no money, so a new one cannot charge unseen."""
    if viewer.base_revision is None or total == viewer.quote:
        return

    def worded(dollars: int) -> str:
        if not dollars:
            return "nothing"
        return f"{viewer.money(abs(dollars))} {'into' if dollars > 0 else 'from'} the chest"

    raise Requoted(
        f"That comes to {worded(total)}, but the form showed {worded(viewer.quote)}. "
        "Nothing was changed. Check the total, and send it again.",
        total,
    )
