"""Forms that choose ships for a battle."""

from django import forms

from battles.rules.battle import MAX_SHIPS, Side
from battles.rules.squadrons import Squadron
from campaigns.forms.parties import PartyField
from engine.fields import Choice, Flag, Name, Number, Pick, Picks
from voyages.forms.sailing import FlagForm


class SquadronForm(forms.Form):
    """The action checks hull and loadout against the ship tables."""

    ships = Picks(MAX_SHIPS, required=False)
    hull = Name(label="Ready-made hull", required=False, widget=forms.Select)
    loadout = Name(label="Loadout", required=False, widget=forms.Select)
    many = Number(1, MAX_SHIPS - 1, empty=1, initial=1, label="How many")

    def squadron(self) -> Squadron:
        data = self.cleaned_data
        return Squadron(tuple(data["ships"]), data["hull"], data["loadout"], data["many"])


class SetupForm(SquadronForm):
    ours = Picks(MAX_SHIPS, required=False)
    own_hull = Name(label="Ready-made hull for the party", required=False, widget=forms.Select)
    own_loadout = Name(label="Her loadout", required=False, widget=forms.Select)
    name = Name(label="Name of the battle", required=False)
    party = PartyField(label="Her party")
    bring = Picks(required=False)
    auto_enemy = Flag(label="Play the enemy for me")
    chase = Flag()

    def our_side(self) -> Squadron:
        data = self.cleaned_data
        return Squadron(tuple(data["ours"]), data["own_hull"], data["own_loadout"])


class ReinforceForm(SquadronForm):
    side = Choice(Side, label="Fights for", initial=Side.ENEMY)
    hidden = Flag(label="Lies hidden until I reveal her")


class OpponentForm(forms.Form):
    opponent = Pick()
    ship = Pick(required=False)


class EngageForm(FlagForm):
    """`place` is that of the sighting among the encounters that wait."""

    place = Number(0, 999, empty=None)
    chase = Flag()
