"""Forms for the steps of a turn. Whether a step is legal now is for the rules to say."""

from django import forms

from battles.rules.battle import Aim, Duty, Move, Side
from battles.rules.boarding import MAX_SWAY, VOLLEY_DICE
from engine.fields import Choice, Flag, Modifier, Name, Number, Pick

LAST_TURN = 100_000
MAX_VOLLEY_DICE = 10


class DeclareForm(forms.Form):
    on_turn = Number(1, LAST_TURN)
    duty = Choice(Duty)
    place = Name(40, label="Where aboard (optional)", required=False)


class ManoeuvreForm(forms.Form):
    move = Choice(Move)
    target = Pick(required=False)


class FireForm(forms.Form):
    weapon = Name(200, required=False)
    target = Pick(required=False, label="Target")
    modifier = Modifier(label="Modifier", help_text="+ helps her")
    aim = Choice(Aim, Aim.HULL, label="Aim at her")
    summons = Flag()


class SpellForm(forms.Form):
    ship = Pick(label="Cast from")
    target = Pick(label="At")
    spell = Name(label="Spell", required=False)


class AlongsideForm(forms.Form):
    move = Choice((Move.BOARD, Move.RAM))
    ship = Pick(label="Ship")
    target = Pick(label="Her target")


class BoardForm(forms.Form):
    ours = Number(-VOLLEY_DICE, MAX_VOLLEY_DICE, empty=0, label="More d6 against the party")
    theirs = Number(-VOLLEY_DICE, MAX_VOLLEY_DICE, empty=0, label="More d6 against the enemy")


class SkirmishForm(forms.Form):
    below = Flag()


class CrewsForm(forms.Form):
    modifier = Number(-MAX_SWAY, MAX_SWAY, empty=0, label="Modifier", help_text="+ helps the party")


class VictorForm(forms.Form):
    side = Choice(Side)
