"""Running actions. Each is saved whole or not at all, or else waits at a question."""

import dataclasses
import functools
import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints

import msgspec
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from msgspec.structs import replace

from engine.actions import pending, snapshots
from engine.actions.context import BaseContext, Cancelled
from engine.actions.pending import PendingAction, pending_actions
from engine.actions.quotes import Quote, Quoted, check_quote
from engine.actions.recording import NewStep
from engine.actions.snapshots import Change
from engine.core.dice import Chance
from engine.core.lines import for_players, gist
from engine.core.questions import Asked, Question
from engine.core.roller import Roller
from engine.core.state import Actor, Refusal, Stale
from engine.models import BaseCampaign, Replay, Step
from engine.transactions import write
from engine.viewer import BaseViewer, For

A = ParamSpec("A")
C = TypeVar("C", bound=BaseContext)
R = TypeVar("R")

# The system's randomness has no seed that could leak.
chance: Chance = random.SystemRandom().random

STILL_OPEN = "A roll or a choice is still open. Finish that first, or have the GM undo it."


@dataclass(frozen=True)
class Done(Generic[R]):
    """What an action returned, and what to say of it. If it is `waiting`, that names its question.

    `notices` are always shown, and `gist`, which is what came of it, unless that is in sight.
    `once` is for the template of the reply alone. `url` is a page that shows the outcome.
    """

    result: R | None = None
    notices: list[str] = field(default_factory=list)
    waiting: int = 0
    asking_gm: bool = False
    cancelled: bool = False
    gist: list[str] = field(default_factory=list)
    once: dict[str, Any] = field(default_factory=dict)
    url: str = ""


Save = Callable[[], Done[Any]]


@dataclass(frozen=True)
class Declared:
    """A function, with what `action` said of it."""

    run: Callable[..., Any]
    who: For
    concurrent: bool
    overrules: bool
    play: bool
    recorded: bool

    @functools.cached_property
    def context_class(self) -> type[BaseContext]:
        """The game's own subclass, which the function's first parameter names."""
        found: type[BaseContext] = next(iter(get_type_hints(self.run).values()))
        return found


ACTIONS: dict[str, Declared] = {}


def action(
    name: str,
    who: For,
    *,
    concurrent: bool = False,
    overrules: bool = False,
    play: bool = True,
    recorded: bool = True,
) -> Callable[[Callable[Concatenate[C, A], R]], Callable[Concatenate[BaseViewer, A], Done[R]]]:
    """Make a function of a context into an action, which is called with a viewer instead.

    `name` is saved with an unfinished action, so it must never change; and so are the arguments,
    which must be types that msgspec can save.

    It is refused if anything that it reads changed after the viewer's form was drawn, unless it is
    `concurrent` and checks for itself. It is refused if it changes what a pending action has read,
    unless it `overrules`, and so cancels that action.

    One that is not `play` may change nothing but actors' counters. Undo passes it by, and it never
    ends Redo. One that is not `recorded` leaves no step at all.
    """

    def register(
        run: Callable[Concatenate[C, A], R],
    ) -> Callable[Concatenate[BaseViewer, A], Done[R]]:
        if name in ACTIONS:
            raise TypeError(f"Two actions are named {name}.")
        ACTIONS[name] = Declared(run, who, concurrent, overrules, play, recorded)
        signature = inspect.signature(run)

        def perform(viewer: BaseViewer, /, *args: A.args, **kwargs: A.kwargs) -> Done[R]:
            if not viewer.may(who):
                raise Refusal("That is for the GM.")
            _, *arguments = signature.bind(viewer, *args, **kwargs).arguments.items()
            start = PendingAction(
                action=name,
                arguments=dict(arguments),
                begun_by=viewer.member.uid,
                idempotency_key=viewer.idempotency_key,
            )
            if viewer.quoting:
                tried = _dry_run(viewer, viewer.campaign, start)
                raise Quoted(Quote(tuple(tried.ledger), tuple(tried.remarks)))

            def prepare(campaign: BaseCampaign) -> Save:
                others = pending_actions(campaign)
                _refuse_repeat(viewer, campaign, others)
                return run_action(viewer, campaign, start, others)

            return write(viewer.campaign, prepare)

        return functools.update_wrapper(perform, run)

    return register


def answer(
    viewer: BaseViewer,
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

    def prepare(campaign: BaseCampaign) -> Save:
        others = pending_actions(campaign)
        pk = next((pk for pk, each in others.items() if each.asked == asked), None)
        if pk is None or not pending.may_answer(viewer, others[pk]):
            raise Stale("That question has been answered, or is not yours to answer.")
        paused = others.pop(pk)
        if app_rolls or the_rest:
            given = Roller(chance).finish(paused.question.blank(modifier))
        else:
            given = paused.question.read(typed, modifier, again)
        resumed = replace(
            paused,
            arguments=arguments_of(paused),
            answers=(*paused.answers, given),
            app_rolls=paused.app_rolls or (the_rest and viewer.is_gm),
        )
        save = run_action(viewer, campaign, resumed, others)

        def close_and_save() -> Done[Any]:
            pending.close(campaign, [pk])
            return save()

        return close_and_save

    return write(viewer.campaign, prepare)


def arguments_of(paused: PendingAction) -> dict[str, Any]:
    """A pending action's saved arguments, as the types that it takes."""
    run = ACTIONS[paused.action].run
    inspect.signature(run).bind(None, **paused.arguments)
    hints = get_type_hints(run)
    return {name: msgspec.convert(value, hints[name]) for name, value in paused.arguments.items()}


def run_action(
    viewer: BaseViewer,
    campaign: BaseCampaign,
    call: PendingAction,
    others: dict[int, PendingAction],
    *,
    replaying: bool = False,
) -> Save:
    """Take an action as far as it will go, and return the function that saves the outcome."""
    declared, resumed = ACTIONS[call.action], bool(call.asked)
    roller = Roller(
        chance,
        call.answers,
        asks_dice=campaign.asks_dice and not (call.app_rolls or replaying),
        actors_only=campaign.asks_actors_only,
        asks_choices=not replaying,
        replaying=replaying,
    )
    base_revision = None if resumed or declared.concurrent else viewer.base_revision
    ctx = declared.context_class(_beginner(viewer, call), campaign, roller, base_revision)
    try:
        result = declared.run(ctx, **call.arguments)
        for follow_up in settings.ACTION_FOLLOW_UPS:
            import_string(follow_up)(ctx)
    except Cancelled:
        return lambda: Done(notices=["Nothing was changed."], cancelled=True)
    except Asked as asked:
        return _pause(viewer, ctx, call, asked.question, others)
    if call.quote is None:
        _check_price(viewer, ctx)
    elif _total(_dry_run(ctx.viewer, campaign, call)) != call.quote:
        raise Refusal("The price has changed since that was sent. Cancel it, and send it again.")
    changes = ctx.changes()
    cancelled = pending.relying_on(others, {change.uid for change in changes})
    if cancelled and not (resumed or declared.overrules):
        raise Refusal(STILL_OPEN)
    url = call.next_url or _new_page(viewer, ctx, changes)
    done = Done(result, gist=_gist(viewer, ctx), url=url)
    step = _new_step(ctx, changes, call) if declared.recorded else None

    def save() -> Done[Any]:
        notices = pending.cancel(campaign, cancelled)
        snapshots.save(campaign, changes)
        if step:
            _save_last_rolls(ctx, call, step.save())
        for member, text in ctx.notices.items():
            campaign.members.filter(uid=member).update(notice=text, noticed=timezone.now())
        return dataclasses.replace(done, notices=notices) if viewer.is_gm else done

    return save


def _refuse_repeat(
    viewer: BaseViewer, campaign: BaseCampaign, others: dict[int, PendingAction]
) -> None:
    key = viewer.idempotency_key
    # Whatever is sent raises the revision, so a form drawn at the present one is new.
    if viewer.base_revision == campaign.revision - 1:
        return
    if key and (
        any(each.idempotency_key == key for each in others.values())
        or Step.objects.filter(campaign_id=campaign.pk, idempotency_key=key).exists()
    ):
        raise Stale("That was sent twice, and done once.")


def _beginner(viewer: BaseViewer, call: PendingAction) -> BaseViewer:
    """A player may be asked for a roll in the midst of an action that only the GM could begin."""
    if call.begun_by == viewer.member.uid:
        return viewer
    member = viewer.campaign.members.filter(uid=call.begun_by).first()
    return type(viewer)(viewer.campaign, member) if member else viewer


def _dry_run(viewer: BaseViewer, campaign: BaseCampaign, call: PendingAction) -> BaseContext:
    declared = ACTIONS[call.action]
    ctx = declared.context_class(viewer, campaign, Roller(chance), dry_run=True)
    declared.run(ctx, **call.arguments)
    return ctx


def _total(ctx: BaseContext) -> int:
    return Quote(tuple(ctx.ledger)).total


def _check_price(viewer: BaseViewer, ctx: BaseContext) -> None:
    if not ctx.typed_sum:
        check_quote(viewer, Quote(tuple(ctx.ledger)))


def _pause(
    viewer: BaseViewer,
    ctx: BaseContext,
    call: PendingAction,
    question: Question,
    others: dict[int, PendingAction],
) -> Save:
    if ctx.subject and any(each.subject == ctx.subject for each in others.values()):
        raise Refusal(STILL_OPEN)
    # The form with the answer has no total, and the GM should not be asked and then refused.
    if (ctx.asking_gm or viewer.quote) and not call.asked:
        _check_price(viewer, tried := _dry_run(viewer, ctx.campaign, call))
        call = replace(call, quote=_total(tried))
    paused = replace(
        call,
        answers=tuple(ctx.roller.answers),
        label=ctx.label,
        subject=ctx.subject,
        secret=ctx.secret,
        asked=ctx.campaign.revision,
        question=question,
        lines=tuple(ctx.lines),
        read=frozenset(ctx.read),
        actors=tuple(each.snapshot() for each in ctx.changes() if isinstance(each.after, Actor)),
    )

    def save() -> Done[Any]:
        pending.save(ctx.campaign, paused)
        return Done(waiting=paused.asked, asking_gm=ctx.asking_gm)

    return save


def _new_step(ctx: BaseContext, changes: list[Change], call: PendingAction) -> NewStep:
    ctx.record(ctx.label)
    if not changes and not ctx.events:
        raise Refusal("That would change nothing.")
    play, changes = ACTIONS[call.action].play, [each for each in changes if each.row.undoable]
    if not (play or all(isinstance(change.after, Actor) for change in changes)):
        raise TypeError(f"{call.action} is not play, so it may change only actors' counters.")
    return NewStep(ctx, changes, call.idempotency_key, play=play)


def _gist(viewer: BaseViewer, ctx: BaseContext) -> list[str]:
    if viewer.is_gm:
        return gist(ctx.lines)
    return [] if ctx.secret else gist(for_players(ctx.lines))


def _new_page(viewer: BaseViewer, ctx: BaseContext, changes: list[Change]) -> str:
    for change in changes:
        if change.uid == ctx.subject and change.before is None and change.row.url_name:
            return viewer.url(change.row.url_name, change.uid)
    return ""


def _save_last_rolls(ctx: BaseContext, call: PendingAction, step: Step) -> None:
    """With real dice there is no need: a reroll is chosen as the faces are entered."""
    campaign, rolls = ctx.campaign, ctx.roller.last_rolls.values()
    if rolls and not (ctx.secret or campaign.asks_dice):
        saved = msgspec.json.encode(replace(call, answers=tuple(ctx.roller.answers))).decode()
        Replay(campaign_id=campaign.pk, step=step, action=saved).save()
        keyed = [replace(each, key=f"{campaign.revision}-{each.place}") for each in rolls]
        campaign.change(last_rolls=msgspec.json.encode(keyed).decode())
    elif step.play:
        campaign.change(last_rolls="")
