"""The money that an action moves is shown before it is taken, and must still hold when it is."""

from engine.core.state import Refusal, State
from engine.viewer import BaseViewer


class Quote(State, frozen=True):
    """The ledger lines that an action would make: a purpose and a sum, below 0 if paid out.

    `remarks` are whatever else is worth knowing before the button is pressed.
    """

    lines: tuple[tuple[str, int], ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.lines)


class Quoted(Exception):
    """Ends an action that was only asked for its price."""

    def __init__(self, quote: Quote) -> None:
        self.quote = quote


class WrongQuote(Refusal):
    """The form showed another total."""

    def __init__(self, message: str, total: int) -> None:
        super().__init__(message)
        self.total = total


def check_quote(viewer: BaseViewer, quote: Quote) -> None:
    """A form that showed no total moves no money, so a new one cannot charge unseen."""
    if viewer.base_revision is not None and quote.total != viewer.quote:
        real, shown = viewer.describe_quote(quote.total), viewer.describe_quote(viewer.quote)
        raise WrongQuote(
            f"That comes to {real}, but the form showed {shown}. "
            "Nothing was changed. Check the total, and send it again.",
            quote.total,
        )
