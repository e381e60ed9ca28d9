"""Forms for firearms and grenades."""

from django import forms

from battles.rules.blackpowder import COVER, GUN_DICE
from engine.fields import Flag, Modifier, Number, Pick, Picks

MAX_GRENADES = 100
MAX_CAUGHT = 30


class ShotForm(forms.Form):
    shooter = Pick(required=False, label="Who fires")
    gun = forms.ChoiceField(
        label="Weapon", choices=[(gun, f"{gun.title()}, {n}d4") for gun, n in GUN_DICE.items()]
    )
    bonus = Modifier(label="Attack bonus")
    armour_class = Number(1, 40, initial=12, label="Target's AC")
    cover = Flag(label=f"Target has three-quarters cover (+{COVER} AC)")


class TendForm(forms.Form):
    wounded = Flag()


class TrapForm(forms.Form):
    grenades = Number(1, MAX_GRENADES, initial=1, label="Grenades")


class BlastForm(TrapForm):
    victims = Picks(MAX_CAUGHT, required=False)
    hands = Number(0, MAX_CAUGHT, empty=0, label="Crew caught in it")


class CannonadeForm(forms.Form):
    victim = Pick(required=False, label="Aimed at")
