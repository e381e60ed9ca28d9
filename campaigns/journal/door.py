"""The one door: every change to play is an action, run in one transaction under one lock."""

import functools
import inspect
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints

import msgspec
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import F, Q
from django.utils import timezone
from msgspec.structs import replace

from campaigns import live
from campaigns.journal import images
from campaigns.journal.act import Act, Cancelled, Stale
from campaigns.journal.asking import Progress, cancel_dependent, close, keep_open, open_actions
from campaigns.journal.quotes import Quote, Quoted, check_quote
from campaigns.models import Campaign, CharacterRow, Entry, Member, Mention, Record, Replay
from campaigns.models.prepared import columns_of, select, update
from campaigns.rules.dice import Chance
from campaigns.rules.lines import gist, told
from campaigns.rules.questions import Asked
from campaigns.rules.state import Refusal
from campaigns.rules.table import Table
from campaigns.viewer import Viewer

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


@contextmanager
def locked(campaign: Campaign) -> Iterator[Campaign]:
    """Hold the campaign's write lock, and yield the campaign as it now is.

    Raising the revision is the lock, on any database. It also brings every open screen up to date.
    """
    with transaction.atomic():
        update(Campaign, Q(pk=campaign.pk), revision=_NEXT_REVISION)
        [row] = select(Campaign, _CAMPAIGN_COLUMNS, Q(pk=campaign.pk))
        fresh = Campaign.from_db(DEFAULT_DB_ALIAS, _CAMPAIGN_COLUMNS, row)
        yield fresh
        transaction.on_commit(functools.partial(live.announce, fresh.pk, fresh.revision))


def action(
    *, concurrent: bool = False, overrules: bool = False, journalled: bool = True
) -> Callable[[Callable[Concatenate[Act, A], R]], Callable[Concatenate[Viewer, A], Done[R]]]:
    """Make a function of an `Act` into an action, which is called with a `Viewer` instead.

    It is refused if anything that it reads changed after the viewer's form was drawn, unless it is
    `concurrent` and checks for itself. If it changes what an open action has read, it is refused,
    unless it `overrules` and so cancels that action. One that is not `journalled` is not play: it
    leaves no entry, and Undo passes it by. Its arguments must be types that msgspec can save.
    """

    def register(
        run: Callable[Concatenate[Act, A], R],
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
                trial = Act(viewer, viewer.campaign, Table(chance), None)
                run(trial, *args, **kwargs)
                raise Quoted(Quote(tuple(trial.ledger)))
            with locked(viewer.campaign) as campaign:
                opened = open_actions(campaign)
                _refuse_repeat(viewer, opened)
                start = Progress(
                    action=name,
                    arguments=dict(arguments),
                    begun_by=viewer.member.uid,
                    receipt=viewer.receipt,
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
        opened = open_actions(campaign)
        pk = next((pk for pk, each in opened.items() if each.asked == asked), None)
        if pk is None or not may_answer(viewer, opened[pk]):
            raise Stale("That question has been answered, or is not yours to answer.")
        progress = opened.pop(pk)
        question = progress.question
        if app_rolls or the_rest:
            given = Table(chance).finish(question.blank(modifier))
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


def arguments_of(progress: Progress) -> dict[str, Any]:
    """An open action's saved arguments, as the types that it takes."""
    run = _ACTIONS[progress.action].run
    inspect.signature(run).bind(None, **progress.arguments)
    hints = get_type_hints(run)
    return {name: msgspec.convert(value, hints[name]) for name, value in progress.arguments.items()}


def may_answer(viewer: Viewer, progress: Progress) -> bool:
    question = progress.question
    if viewer.is_gm:
        return True
    if question.by is None or question.secret or progress.secret:
        return False
    character = CharacterRow.find(viewer.campaign, question.by)
    return character is not None and viewer.plays(character)


def _refuse_repeat(viewer: Viewer, opened: dict[int, Progress]) -> None:
    if viewer.receipt and (
        any(progress.receipt == viewer.receipt for progress in opened.values())
        or select(Entry, ("pk",), Q(campaign_id=viewer.campaign.pk, receipt=viewer.receipt))
    ):
        raise Stale("That was sent twice, and done once.")


def run_action(
    viewer: Viewer,
    campaign: Campaign,
    progress: Progress,
    opened: dict[int, Progress],
    *,
    replaying: bool = False,
) -> Done[Any]:
    """Take an action as far as it will go; a replay asks nothing. The caller holds the lock."""
    spec = _ACTIONS[progress.action]
    resumed = bool(progress.asked)
    table = Table(
        chance,
        progress.answers,
        asks_dice=campaign.options.ask_dice and not (progress.app_rolls or replaying),
        asks_choices=not replaying,
        replaying=replaying,
    )
    seen = None if resumed or spec.concurrent else viewer.seen
    act = Act(_actor(viewer, progress), campaign, table, seen)
    try:
        result = spec.run(act, **progress.arguments)
    except Cancelled:
        return Done(notices=["Nothing was changed."])
    except Asked as asked:
        if act.subject and any(each.subject == act.subject for each in opened.values()):
            raise _waiting() from None
        paused = replace(
            progress,
            answers=tuple(table.answers),
            label=act.label,
            subject=act.subject,
            secret=act.secret,
            asked=campaign.revision,
            question=asked.question,
            lines=(*act.lines, *table.lines),
            read=frozenset(act.read),
            characters=tuple(table.characters.values()),
        )
        keep_open(campaign, paused)
        return Done(waiting=True)

    if not act.typed_sum:
        check_quote(viewer, Quote(tuple(act.ledger)).total)
    changes = act.changes()
    changed = {change.uid for change in changes}
    if not (resumed or spec.overrules) and any(each.read & changed for each in opened.values()):
        raise _waiting()
    notices = cancel_dependent(opened, changed)
    images.write(campaign, changes)
    if spec.journalled:
        _enter(act, changes, progress)
    said = [*act.lines, *table.lines]
    for member, text in act.notices.items():
        addressed = Member.objects.filter(campaign_id=campaign.pk, uid=member)
        addressed.update(notice=text, noticed=timezone.now())
    if viewer.is_gm:
        return Done(result, notices, gist=gist(said))
    return Done(result, gist=[] if act.secret else gist(told(said)))


def _actor(viewer: Viewer, progress: Progress) -> Viewer:
    """A player may be asked for a roll in the midst of an action that only the GM could begin."""
    if progress.begun_by == viewer.member.uid:
        return viewer
    member = viewer.campaign.members.filter(uid=progress.begun_by).first()
    return Viewer(viewer.campaign, member) if member else viewer


def _waiting() -> Refusal:
    return Refusal("A roll or a choice is still open. Finish that first, or have the GM undo it.")


def _enter(act: Act, changes: list[images.Change], progress: Progress) -> None:
    """Write the entry and its records. Whatever was undone can no longer be redone."""
    if act.table.lines:
        act.record(act.label)
    if not changes and not act.records:
        raise Refusal("That would change nothing.")
    campaign = act.campaign
    undone = Q(campaign_id=campaign.pk, number__gt=campaign.head)
    if select(Entry, ("pk",), undone, limit=1):
        for model in (Entry, Record, Mention):
            model.objects.filter(undone).delete()
    number = campaign.head + 1
    Entry.objects.create(
        campaign_id=campaign.pk,
        number=number,
        label=act.label,
        author=act.viewer.member.name,
        receipt=progress.receipt,
        images=images.pack(changes),
    )
    subjects = {change.uid for change in changes}
    for record in act.records:
        record.number = number
        if record.subject:
            subjects.add(record.subject)
    Record.objects.bulk_create(act.records)
    Mention.objects.bulk_create(
        Mention(campaign_id=campaign.pk, number=number, subject=subject) for subject in subjects
    )
    update(Campaign, Q(pk=campaign.pk), head=number, last_rolls=_keep_last_rolls(act, progress))


def _keep_last_rolls(act: Act, progress: Progress) -> str:
    """With real dice there is no need: a Benny is spent as the faces are entered."""
    if act.secret or act.options.ask_dice or not act.table.last_rolls:
        return ""
    campaign = act.campaign
    saved = msgspec.json.encode(replace(progress, answers=tuple(act.table.answers))).decode()
    if not update(Replay, Q(pk=campaign.pk), progress=saved):
        Replay.objects.create(campaign_id=campaign.pk, progress=saved)
    rolls = act.table.last_rolls.values()
    keyed = [replace(each, key=f"{campaign.revision}-{each.place}") for each in rolls]
    return msgspec.json.encode(keyed).decode()
