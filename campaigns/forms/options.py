"""A campaign's options, and its calendar."""

from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.rules.options import Currency, Gunnery, Options
from engine.fields import Date, Flag, LongNote, Name
from tables.in_play import Tables
from tables.models.kinds import ROLL_KINDS


def _switch(label: str, *choices: tuple[int, str], **more: Any) -> forms.TypedChoiceField:
    """A form that does not send it leaves the option as it is."""
    more = {"required": False, "empty_value": None} | more
    return forms.TypedChoiceField(label=label, choices=choices, coerce="1".__eq__, **more)


class OptionsForm(forms.Form):
    name = Name(label="Campaign name")
    ask_dice = forms.TypedChoiceField(
        label="Dice",
        choices=[
            (0, "The app rolls"),
            (1, "Ask each roll, for real dice and cards"),
            (2, "Real dice for the PCs only"),
        ],
        coerce=int,
    )
    gunnery = forms.TypedChoiceField(
        label="Gunnery",
        choices=[
            (Gunnery.METAL, "Weight of metal"),
            (Gunnery.BOOK, "By the book: a Save against each attack"),
            (Gunnery.GUNS, "Gun by gun"),
        ],
        coerce=Gunnery,
        help_text="By the book, two guns hit as hard as fifty. It applies to new battles.",
    )
    wind_belts = _switch("Prevailing wind", (1, "By place and season"), (0, "One, set by the GM"))
    markets = _switch(
        "Markets",
        (1, "On: ports have prices"),
        (0, "Prices are typed"),
        help_text="With them come plunder, purses, and ports that differ by size.",
    )
    life_aboard = _switch(
        "Life aboard", (1, "On"), (0, "Off"), help_text="Mood, duties and players' proposals."
    )
    own_world = _switch(
        "The world",
        (0, "The Earth in 1715, and any maps of yours"),
        (1, "Only your own maps"),
        help_text="Ships on the Earth lose their ports, until you change back.",
    )
    by_region = _switch(
        "Encounters by region",
        (1, "On: each sea has its own"),
        (0, "Off, but for regions of yours"),
    )
    players_act = _switch(
        "Business in port",
        (0, "The GM does it"),
        (1, "A party may act for itself"),
        help_text="Its players can then trade, repair, hire, pay, and draw on its chest.",
    )
    berths_round_up = _switch(
        "Berth rounding", (0, "Down, as in the source's example"), (1, "Up"), required=True
    )
    currency = forms.TypedChoiceField(
        label="Currency shown",
        choices=[(Currency.DOLLARS, "Dollars ($)"), (Currency.GOLD, "Gold (1 gp is $3)")],
        coerce=Currency,
    )
    first_day = Date(
        label="The calendar begins on",
        help_text="The date of the party's first ship.",
        required=False,
    )
    track_stores = Flag(label="Track provisions and shot")

    def __init__(self, data: Mapping[str, Any] | None, options: Options, tables: Tables) -> None:
        super().__init__(data)
        self.present = options
        self.fields["ask_dice"].initial = options.ask_dice * (1 + options.ask_pcs_only)
        self.fields["gunnery"].initial = options.gunnery
        for kind in ROLL_KINDS.values():
            chosen = tables.in_use(kind, options.roll_tables).key
            self.fields[f"table_{kind.key}"] = forms.ChoiceField(
                label=kind.name,
                initial=chosen,
                help_text="Where no region has its own." if kind.secret else "",
                required=False,
                choices=[
                    (key, table.name)
                    for key, table in tables.of_kind(kind).items()
                    if key in (chosen, *options.own_tables) or not table.retired
                ],
            )

    def options(self) -> Options:
        data = {name: value for name, value in self.cleaned_data.items() if value is not None}
        del data["name"]
        dice, gunnery = data["ask_dice"], data.pop("gunnery")
        data |= {"ask_dice": dice > 0, "ask_pcs_only": dice == 2}
        data |= {"gun_by_gun": gunnery is Gunnery.GUNS, "weight_of_metal": gunnery is Gunnery.METAL}
        chosen = {kind: data.pop(f"table_{kind}") or kind for kind in ROLL_KINDS}
        tables = {kind: key for kind, key in chosen.items() if key != kind}
        return replace(self.present, roll_tables=tables, **data)


class CalendarForm(forms.Form):
    months = LongNote(
        label="Its months, one to a line", help_text="A name and its days.", required=False
    )
    today = Name(label="Today is", help_text="A day, a month and a year.", required=False)
