"""The engine's Jinja environment, with the game's own filters and macros."""

from typing import Any

import jinja2

from campaigns.rules.characters import trait_name
from engine import templating
from weathergage import __version__

# Every template can call these files' macros. Each file can call those of the files before it.
MACROS = (
    "weathergage/icons.html",
    *(f"engine/parts/{name}.html" for name in ("rolls", "logs", "fields", "figures", "assets")),
    "campaigns/tabs.html",
    "campaigns/quotes.html",
    "campaigns/parties.html",
    "campaigns/dates.html",
    "world/flags.html",
    "shipyard/drawings.html",
    "voyages/log_row.html",
    "battles/drawings.html",
)
# Every screen at a table draws these again at each update, and few have changed.
REMEMBERED = (
    *("icon", "emblem", "secret_tag", "theme_button", "rule", "playing_card", "log_line", "flag"),
    *("lines", "log", "log_row", "deck_plan", "assets", "campaign_tabs"),
    *("figure", "figure_row", "bar", "legend", "silhouette", "pips", "under_sail", "stepper"),
)


def environment(**options: Any) -> jinja2.Environment:
    env = templating.environment(**options)
    env.globals["release"] = __version__
    env.filters["trait_name"] = trait_name
    templating.share_macros(env, MACROS, REMEMBERED)
    return env
