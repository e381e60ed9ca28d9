"""A character's sheet, and rolls made from it."""

from typing import Any

from django import forms

from campaigns.rules.callings import CALLINGS
from campaigns.rules.characters import (
    TRAIT_DICE,
    TRAITS,
    UNSKILLED,
    Attribute,
    Rank,
    Skill,
    trait_name,
)
from campaigns.rules.checks import LUCK_CHECKS
from engine.fields import Flag, Modifier, Name, Note, Number, Pick

MAX_SCORE = 30
MAX_POOL = 99
MAX_HIT_POINTS = 999
DIE_CHOICES = [("", "Default"), (UNSKILLED, "Unskilled"), *((d, trait_name(d)) for d in TRAIT_DICE)]


def _die(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=DIE_CHOICES, coerce=int, required=False, empty_value=None
    )


def _score(label: str) -> Number:
    return Number(1, MAX_SCORE, empty=None, label=label)


def _pool(label: str) -> Number:
    return Number(0, MAX_POOL, empty=None, label=label)


class CharacterForm(forms.Form):
    """Only the name is needed: a figure left empty keeps its value, or takes its default."""

    name = Name()
    calling = forms.ChoiceField(
        choices=[
            ("", "None"),
            *((it, f"{it.title()}: {on.good_at}") for it, on in CALLINGS.items()),
        ],
        required=False,
    )
    rank = forms.ChoiceField(
        choices=[(rank, rank) for rank in (Rank.WILD_CARD, Rank.EXTRA)], required=False
    )
    boating = _die("Boating")
    navigation = _die("Navigation")
    strength = _score("Str")
    dexterity = _score("Dex")
    constitution = _score("Con")
    intelligence = _score("Int")
    perception = _score("Perc")
    will = _score("Will")
    charisma = _score("Cha")
    skills = forms.MultipleChoiceField(choices=[(skill, skill) for skill in Skill], required=False)
    luck = _score("Luck now")
    full_luck = _score("Luck")
    bennies = _pool("Bennies now")
    full_bennies = _pool("Bennies")
    rerolls = _pool("Reroll dice now")
    full_rerolls = _pool("Reroll dice")
    kit_uses = _pool("Healing kit uses")
    hit_points = Number(0, MAX_HIT_POINTS, empty=None, label="Hit points now")
    full_hit_points = Number(0, MAX_HIT_POINTS, empty=None, label="Hit points")
    note = Note(label="Why the change", required=False)

    def figures(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "") and name != "note"
        }


class PlayerForm(forms.Form):
    player = Pick(label="Played by", required=False)


class CharacterRollForm(forms.Form):
    what = forms.ChoiceField(
        label="Roll",
        choices=[
            *((trait, trait.title()) for trait in TRAITS),
            *((attribute.value, attribute.short) for attribute in Attribute),
            *((key, f"Luck ({by.short})" if by else "Luck") for key, by in LUCK_CHECKS.items()),
        ],
    )
    skill = forms.ChoiceField(
        choices=[("", "None"), *((skill, skill) for skill in Skill)], required=False
    )
    modifier = Modifier()
    advantage = Flag()
    disadvantage = Flag()

    # The rolls that each of these fields applies to.
    checks = (*Attribute, *LUCK_CHECKS)
    applies = {"skill": tuple(Attribute), "advantage": checks, "disadvantage": checks}

    def clean(self) -> None:
        what = self.cleaned_data.get("what")
        for name, rolls in self.applies.items():
            if what and what not in rolls and self.cleaned_data.get(name):
                self.add_error(name, f"That roll takes no {name}. Use the modifier instead.")
