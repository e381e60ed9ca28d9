"""A campaign's options. These are not play, so Undo passes them by."""

import secrets
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from campaigns.fleet import fleet
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.core.state import Refusal, Stale
from engine.transactions import locked
from tables.models import HouseEntryRow


def saved_form(options: Options) -> str:
    """A campaign gets its secret when it first has markets, and keeps it."""
    if options.markets and not options.secret:
        options = replace(options, secret=1 + secrets.randbelow(10**15))
    return msgspec.json.encode(options).decode()


def set_options(viewer: Viewer, name: str, options: Options) -> None:
    with locked(viewer.campaign) as campaign:
        if viewer.base_revision is not None and campaign.options_version > viewer.base_revision:
            raise Stale
        if options.first_day != campaign.options.first_day and fleet.began_calendar(campaign):
            raise Refusal("The party has had a ship, so the calendar has begun.", "first_day")
        if options.own_world != campaign.options.own_world:
            # The world is laid over the tables, and is kept for as long as they are.
            campaign.restamp(HouseEntryRow)
        campaign.name = name
        campaign.saved_options = saved_form(options)
        campaign.options_version = campaign.revision
        # A late Benny would play the last step again under other rules.
        campaign.last_rolls = ""
        campaign.save(update_fields=["name", "saved_options", "options_version", "last_rolls"])


def roll_on(viewer: Viewer, chosen: Mapping[str, str]) -> None:
    set_options(viewer, viewer.campaign.name, viewer.options.rolling_on(chosen))
