"""Callings (B22). Each is a starting sheet, and no rule asks what a character is called."""

from typing import Any, NamedTuple

from campaigns.rules.characters import TRAITS, Attribute, Calling, Skill, trait_name
from engine.core.words import count, listing

_POOLS = {"full_rerolls": ("Reroll die", "Reroll dice"), "kit_uses": ("healing kit use",)}


class Start(NamedTuple):
    good_at: str
    figures: dict[str, Any]

    @property
    def listed(self) -> str:
        """What differs from a plain sheet."""
        has = self.figures
        found = [f"{each.short} {has[each]}" for each in Attribute if each in has]
        found += [f"{each.title()} {trait_name(has[each])}" for each in TRAITS if each in has]
        found += [count(has[pool], *words) for pool, words in _POOLS.items() if pool in has]
        return listing([*found, *has.get("skills", ())])


CALLINGS = {
    Calling.CAPTAIN: Start(
        "rallies the crew, and is heeded in a summons",
        {"charisma": 14, "boating": 10, "skills": (Skill.LEADERSHIP,)},
    ),
    Calling.NAVIGATOR: Start(
        "takes the helm, and keeps the reckoning",
        {"intelligence": 14, "boating": 8, "navigation": 10, "skills": (Skill.SAILING,)},
    ),
    Calling.GUNNER: Start("lays the guns", {"dexterity": 14, "strength": 12, "full_rerolls": 2}),
    Calling.SURGEON: Start(
        "brings the fallen back",
        {"intelligence": 12, "boating": 4, "kit_uses": 3, "skills": (Skill.APOTHECARY,)},
    ),
    Calling.BOSUN: Start(
        "mends hull, rigging and rudder",
        {"constitution": 14, "strength": 13, "boating": 8, "skills": (Skill.ATHLETICS,)},
    ),
    Calling.LOOKOUT: Start(
        "sees it coming, and sees through false colours",
        {"perception": 14, "dexterity": 12, "skills": (Skill.DETECTION,)},
    ),
}


def starting_figures(calling: Calling) -> dict[str, Any]:
    figures = {"calling": calling, "intelligence": 10, "boating": 6, **CALLINGS[calling].figures}
    return figures | {"rerolls": figures.get("full_rerolls", 1)}
