"""The engine's Jinja environment, with the game's own filters and macros."""

from typing import Any

import jinja2

from campaigns.rules.characters import trait_name
from engine import templating

MACROS = ("campaigns/icons.html", "shipyard/figures.html", "campaigns/quotes.html")


def environment(**options: Any) -> jinja2.Environment:
    env = templating.environment(**options)
    env.filters["trait_name"] = trait_name
    env.globals["money"] = money
    templating.share_macros(env, *MACROS)
    return env
