"""Spending a Benny on a roll that the app has already made, until play moves on (D3).

The newest step is taken back and run again with the same dice, and one more roll.
"""

import dataclasses
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign, Replay
from campaigns.viewer import Viewer
from engine.actions import runner, undo
from engine.actions.context import Stale
from engine.actions.pending import PendingAction, pending_actions
from engine.core.questions import Answer, LastRoll
from engine.transactions import locked

_DECODER = msgspec.json.Decoder(list[LastRoll])


def open_to(viewer: Viewer, campaign: Campaign) -> list[LastRoll]:
    """The rolls of the newest step on which the viewer may spend a Benny."""
    rolls = [each for each in _DECODER.decode(campaign.last_rolls or "[]") if each.bennies]
    return [each for each in rolls if viewer.is_gm or each.player == viewer.member.uid]


def spend_benny(viewer: Viewer, key: str) -> runner.Done[Any]:
    with locked(viewer.campaign) as campaign:
        roll = next((each for each in open_to(viewer, campaign) if each.key == key), None)
        if roll is None or pending_actions(campaign):
            raise Stale("Play has moved on, so it is too late to spend a Benny on that roll.")
        saved = Replay.objects.get(campaign=campaign).progress
        progress = msgspec.json.decode(saved, type=PendingAction)
        earlier, (first, *later) = progress.answers[: roll.place], progress.answers[roll.place :]
        faces = tuple(kind.roll(runner.chance) for kind in first.dice)
        answers = (*earlier, replace(first, again=True), Answer(first.prompt, first.dice, faces))
        undo.take_back(campaign)
        progress = replace(
            progress,
            arguments=runner.arguments_of(progress),
            answers=(*answers, *later),
            asked=campaign.revision,
        )
        done = runner.run_action(viewer, campaign, progress, {}, replaying=True)
        campaign.refresh_from_db(fields=["last_rolls"])
        rolls = _DECODER.decode(campaign.last_rolls or "[]")
        kept = [f"{each.prompt}: {each.outcome}." for each in rolls if each.prompt == roll.prompt]
        return dataclasses.replace(done, notices=[" ".join(["A Benny is spent.", *kept])])
