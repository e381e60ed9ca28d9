"""The one door: every change to play is an action, run in one transaction under one lock."""

import functools
import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints

import msgspec
from django.db.models import F, Q
from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import Campaign, CharacterRow, Entry, Member, Mention, Record, Replay
from campaigns.viewer import Viewer
from engine.actions import snapshots
from engine.actions.context import ActionContext, Cancelled, Stale
from engine.actions.pending import (
    PendingAction,
    cancel_dependent,
    close,
    keep_open,
    pending_actions,
)
from engine.actions.quotes import Quote, Quoted, check_quote
from engine.core.dice import Chance
from engine.core.lines import gist, told
from engine.core.questions import Asked
from engine.core.roller import Roller
from engine.core.state import Refusal
from engine.prepared import columns_of, select, update
from engine.transactions import locked

A = ParamSpec("A")
R = TypeVar("R")

# The system's randomness has no seed that could leak.
chance: Chance = random.SystemRandom().random


@dataclass(frozen=True)
class Done(Generic[R]):
    """What an action returned (None while it waits for an answer), and what to tell its user.

    `notices` are always shown, and `gist`, which is what came of it, unless that is in sight.
    `once` is for the template of the reply alone, and is never shown again.
    """

    result: R | None = None
    notices: list[str] = field(default_factory=list)
    waiting: bool = False
    gist: list[str] = field(default_factory=list)
    once: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Action:
    run: Callable[..., Any]
    concurrent: bool
    overrules: bool
    journalled: bool


_ACTIONS: dict[str, _Action] = {}
_NEXT_REVISION = F("revision") + 1
_CAMPAIGN_COLUMNS = columns_of(Campaign)


def action(
    *, concurrent: bool = False, overrules: bool = False, journalled: bool = True
) -> Callable[
    [Callable[Concatenate[ActionContext, A], R]], Callable[Concatenate[Viewer, A], Done[R]]
]:
    """Make a function of an `Act` into an action, which is called with a `Viewer` instead.

    It is refused if anything that it reads changed after the viewer's form was drawn, unless it is
    `concurrent` and checks for itself. If it changes what an open action has read, it is refused,
    unless it `overrules` and so cancels that action. One that is not `journalled` is not play: it
    leaves no entry, and Undo passes it by. Its arguments must be types that msgspec can save.
    """

    def register(
        run: Callable[Concatenate[ActionContext, A], R],
    ) -> Callable[Concatenate[Viewer, A], Done[R]]:
        name = f"{run.__module__.partition('.')[0]}.{run.__name__}"
        if name in _ACTIONS:
            raise TypeError(f"Two actions are named {name}.")
        _ACTIONS[name] = _Action(run, concurrent, overrules, journalled)
        signature = inspect.signature(run)

        def perform(viewer: Viewer, /, *args: A.args, **kwargs: A.kwargs) -> Done[R]:
            _, *arguments = signature.bind(viewer, *args, **kwargs).arguments.items()
            if viewer.quoting:
                # An action writes nothing by itself, so it can be tried without the lock.
                trial = ActionContext(viewer, viewer.campaign, Roller(chance), None)
                run(trial, *args, **kwargs)
                raise Quoted(Quote(tuple(trial.ledger)))
            with locked(viewer.campaign) as campaign:
                opened = pending_actions(campaign)
                _refuse_repeat(viewer, opened)
                start = PendingAction(
                    action=name,
                    arguments=dict(arguments),
                    begun_by=viewer.member.uid,
                    idempotency_key=viewer.idempotency_key,
                )
                return run_action(viewer, campaign, start, opened)

        return functools.update_wrapper(perform, run)

    return register


def answer(
    viewer: Viewer,
    asked: int,
    typed: Sequence[str] = (),
    *,
    modifier: int = 0,
    again: bool = False,
    app_rolls: bool = False,
    the_rest: bool = False,
) -> Done[Any]:
    """Answer the question put at revision `asked`, and take its action as far as it will go.

    With `app_rolls` the app answers this question, and with `the_rest` it rolls from here on.
    """
    with locked(viewer.campaign) as campaign:
        opened = pending_actions(campaign)
        pk = next((pk for pk, each in opened.items() if each.asked == asked), None)
        if pk is None or not may_answer(viewer, opened[pk]):
            raise Stale("That question has been answered, or is not yours to answer.")
        progress = opened.pop(pk)
        question = progress.question
        if app_rolls or the_rest:
            given = Roller(chance).finish(question.blank(modifier))
        else:
            given = question.read(typed, modifier, again)
        close(pk)
        progress = replace(
            progress,
            arguments=arguments_of(progress),
            answers=(*progress.answers, given),
            app_rolls=progress.app_rolls or (the_rest and viewer.is_gm),
        )
        return run_action(viewer, campaign, progress, opened)


def arguments_of(progress: PendingAction) -> dict[str, Any]:
    """An open action's saved arguments, as the types that it takes."""
    run = _ACTIONS[progress.action].run
    inspect.signature(run).bind(None, **progress.arguments)
    hints = get_type_hints(run)
    return {name: msgspec.convert(value, hints[name]) for name, value in progress.arguments.items()}


def may_answer(viewer: Viewer, progress: PendingAction) -> bool:
    question = progress.question
    if viewer.is_gm:
        return True
    if question.by is None or question.secret or progress.secret:
        return False
    character = CharacterRow.find(viewer.campaign, question.by)
    return character is not None and viewer.plays(character)


def _refuse_repeat(viewer: Viewer, opened: dict[int, PendingAction]) -> None:
    if viewer.idempotency_key and (
        any(progress.idempotency_key == viewer.idempotency_key for progress in opened.values())
        or select(
            Entry,
            ("pk",),
            Q(campaign_id=viewer.campaign.pk, receipt=viewer.idempotency_key),
        )
    ):
        raise Stale("That was sent twice, and done once.")


def run_action(
    viewer: Viewer,
    campaign: Campaign,
    progress: PendingAction,
    opened: dict[int, PendingAction],
    *,
    replaying: bool = False,
) -> Done[Any]:
    """Take an action as far as it will go; a replay asks nothing. The caller holds the lock."""
    spec = _ACTIONS[progress.action]
    resumed = bool(progress.asked)
    roller = Roller(
        chance,
        progress.answers,
        asks_dice=campaign.options.ask_dice and not (progress.app_rolls or replaying),
        asks_choices=not replaying,
        replaying=replaying,
    )
    seen = None if resumed or spec.concurrent else viewer.base_revision
    ctx = ActionContext(_actor(viewer, progress), campaign, roller, seen)
    try:
        result = spec.run(ctx, **progress.arguments)
    except Cancelled:
        return Done(notices=["Nothing was changed."])
    except Asked as asked:
        if ctx.subject and any(each.subject == ctx.subject for each in opened.values()):
            raise _waiting() from None
        paused = replace(
            progress,
            answers=tuple(roller.answers),
            label=ctx.label,
            subject=ctx.subject,
            secret=ctx.secret,
            asked=campaign.revision,
            question=asked.question,
            lines=(*ctx.lines, *roller.lines),
            read=frozenset(ctx.read),
            characters=tuple(roller.characters.values()),
        )
        keep_open(campaign, paused)
        return Done(waiting=True)

    if not ctx.typed_sum:
        check_quote(viewer, Quote(tuple(ctx.ledger)).total)
    changes = ctx.changes()
    changed = {change.uid for change in changes}
    if not (resumed or spec.overrules) and any(each.read & changed for each in opened.values()):
        raise _waiting()
    notices = cancel_dependent(opened, changed)
    snapshots.write(campaign, changes)
    if spec.journalled:
        _enter(ctx, changes, progress)
    said = [*ctx.lines, *roller.lines]
    for member, text in ctx.notices.items():
        addressed = Member.objects.filter(campaign_id=campaign.pk, uid=member)
        addressed.update(notice=text, noticed=timezone.now())
    if viewer.is_gm:
        return Done(result, notices, gist=gist(said))
    return Done(result, gist=[] if ctx.secret else gist(told(said)))


def _actor(viewer: Viewer, progress: PendingAction) -> Viewer:
    """A player may be asked for a roll in the midst of an action that only the GM could begin."""
    if progress.begun_by == viewer.member.uid:
        return viewer
    member = viewer.campaign.members.filter(uid=progress.begun_by).first()
    return Viewer(viewer.campaign, member) if member else viewer


def _waiting() -> Refusal:
    return Refusal("A roll or a choice is still open. Finish that first, or have the GM undo it.")


def _enter(ctx: ActionContext, changes: list[snapshots.Change], progress: PendingAction) -> None:
    """Write the entry and its records. Whatever was undone can no longer be redone."""
    if ctx.roller.lines:
        ctx.record(ctx.label)
    if not changes and not ctx.records:
        raise Refusal("That would change nothing.")
    campaign = ctx.campaign
    undone = Q(campaign_id=campaign.pk, number__gt=campaign.head)
    if select(Entry, ("pk",), undone, limit=1):
        for model in (Entry, Record, Mention):
            model.objects.filter(undone).delete()
    number = campaign.head + 1
    Entry.objects.create(
        campaign_id=campaign.pk,
        number=number,
        label=ctx.label,
        author=ctx.viewer.member.name,
        receipt=progress.idempotency_key,
        images=snapshots.pack(changes),
    )
    subjects = {change.uid for change in changes}
    for record in ctx.records:
        record.number = number
        if record.subject:
            subjects.add(record.subject)
    Record.objects.bulk_create(ctx.records)
    Mention.objects.bulk_create(
        Mention(campaign_id=campaign.pk, number=number, subject=subject) for subject in subjects
    )
    update(Campaign, Q(pk=campaign.pk), head=number, last_rolls=_keep_last_rolls(ctx, progress))


def _keep_last_rolls(ctx: ActionContext, progress: PendingAction) -> str:
    """With real dice there is no need: a Benny is spent as the faces are entered."""
    if ctx.secret or ctx.options.ask_dice or not ctx.roller.last_rolls:
        return ""
    campaign = ctx.campaign
    saved = msgspec.json.encode(replace(progress, answers=tuple(ctx.roller.answers))).decode()
    if not update(Replay, Q(pk=campaign.pk), progress=saved):
        Replay.objects.create(campaign_id=campaign.pk, progress=saved)
    rolls = ctx.roller.last_rolls.values()
    keyed = [replace(each, key=f"{campaign.revision}-{each.place}") for each in rolls]
    return msgspec.json.encode(keyed).decode()
