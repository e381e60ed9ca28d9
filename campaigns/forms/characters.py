"""A character's sheet, and rolls made from it."""

from typing import Any

from django import forms

from campaigns.forms.fields import Flag, Modifier, Name, Note, Number, Pick
from campaigns.rules.characters import TRAIT_DICE, UNSKILLED, Attribute, Rank, Skill

MOST_SCORE = 30
MOST_POOL = 99
DIE_CHOICES = [("", "Default"), (UNSKILLED, "Unskilled"), *((d, f"d{d}") for d in TRAIT_DICE)]


def _die(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=DIE_CHOICES, coerce=int, required=False, empty_value=None
    )


def _score(label: str) -> Number:
    return Number(1, MOST_SCORE, empty=None, label=label)


def _pool(label: str) -> Number:
    return Number(0, MOST_POOL, empty=None, label=label)


class CharacterForm(forms.Form):
    """Only the name is needed: a figure left empty keeps its value, or takes its default."""

    name = Name()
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
            ("boating", "Boating"),
            ("navigation", "Navigation"),
            ("luck", "Luck"),
            *((attribute.value, attribute.short) for attribute in Attribute),
        ],
    )
    skill = forms.ChoiceField(
        choices=[("", "None"), *((skill, skill) for skill in Skill)], required=False
    )
    modifier = Modifier()
    advantage = Flag()
    disadvantage = Flag()
