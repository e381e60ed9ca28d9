"""What surrounds every page of a campaign: Undo and Redo, open questions, and notices."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from engine import live
from engine.actions import rerolls
from engine.actions.pending import PendingAction, may_answer, pending_actions
from engine.actions.undo import Offers, offers
from engine.core.lines import Line, for_players
from engine.core.questions import LastRoll, Question
from engine.core.state import State
from engine.viewer import BaseViewer

LINES_SO_FAR = 10
NOTICE_LASTS = timedelta(days=1)


class Asking(State, frozen=True):
    """A pending action. `question` is given only to those who may answer it."""

    asked: int
    label: str
    subject: UUID | None
    lines: list[Line]
    question: Question | None
    modifier: int


class Frame(State, frozen=True):
    """`notice` is for this member, with its time."""

    stream: str
    steps: Offers
    askings: list[Asking]
    last_rolls: list[LastRoll]
    notice: tuple[str, datetime] | None

    def asking(self, subject: UUID) -> Asking | None:
        return next((each for each in self.askings if each.subject == subject), None)

    def questions(self, placed: UUID | None) -> list[Asking]:
        """Those that the viewer may answer, less the one that the page has `placed` itself.

        While that one waits for them, any others do not crowd it.
        """
        if placed and (own := self.asking(placed)) and own.question:
            return []
        return [it for it in self.askings if it.question and not (placed and it.subject == placed)]


def frame(viewer: BaseViewer, about: UUID | None) -> Frame:
    """`about` is the entity whose steps Undo and Redo offer on this page, if there is one."""
    waiting, noticed = pending_actions(viewer.campaign), viewer.member.noticed
    recent = noticed and timezone.now() - noticed < NOTICE_LASTS
    return Frame(
        live.stream_url(viewer.campaign),
        offers(viewer.campaign, waiting, about) if viewer.is_gm else Offers(),
        [_asking(viewer, each) for each in waiting.values() if viewer.is_gm or not each.secret],
        rerolls.open_to(viewer, viewer.campaign),
        (viewer.member.notice, noticed) if noticed and recent else None,
    )


def _asking(viewer: BaseViewer, action: PendingAction) -> Asking:
    lines = list(action.lines) if viewer.is_gm else for_players(action.lines)
    question = action.question if may_answer(viewer, action) else None
    modifier = question.so_far.modifier if question and question.so_far else 0
    return Asking(
        action.asked, action.label, action.subject, lines[-LINES_SO_FAR:], question, modifier
    )
