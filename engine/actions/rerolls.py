"""Making a roll again after the app has rolled it, until play moves on.

Its step is taken back and run again with the same dice, and one more roll.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.actions import pending, runner, undo
from engine.core.questions import Answer, LastRoll
from engine.core.state import Stale
from engine.models import BaseCampaign, Replay
from engine.models.history import StepState
from engine.transactions import locked
from engine.viewer import BaseViewer

_DECODER = msgspec.json.Decoder(list[LastRoll])


def open_to(viewer: BaseViewer, campaign: BaseCampaign) -> list[LastRoll]:
    """The rolls that the viewer may still make again."""
    rolls = [] if campaign.has_pending else [each for each in _last(campaign) if each.left]
    return [each for each in rolls if viewer.is_gm or each.player == viewer.member.uid]


def reroll(viewer: BaseViewer, key: str) -> tuple[runner.Done[Any], list[LastRoll]]:
    """Returns what the action now did, and how that roll now stands."""
    with locked(viewer.campaign) as campaign:
        roll = next((each for each in open_to(viewer, campaign) if each.key == key), None)
        if roll is None:
            raise Stale("Play has moved on, so it is too late to make that roll again.")
        replay = Replay.objects.get(campaign_id=campaign.pk)
        call = pending.DECODER.decode(replay.action)
        earlier, (first, *later) = call.answers[: roll.place], call.answers[roll.place :]
        faces = tuple(kind.roll(runner.chance) for kind in first.dice)
        answers = (*earlier, replace(first, again=True), Answer(first.prompt, first.dice, faces))
        undo.restore(campaign, [replay.step_id], StepState.SUPERSEDED)()
        call = replace(
            call,
            arguments=runner.arguments_of(call),
            answers=(*answers, *later),
            asked=campaign.revision,
        )
        done = runner.run_action(viewer, campaign, call, {}, replaying=True)()
        return done, [each for each in _last(campaign) if each.prompt == roll.prompt]


def _last(campaign: BaseCampaign) -> list[LastRoll]:
    return _DECODER.decode(campaign.last_rolls or "[]")
