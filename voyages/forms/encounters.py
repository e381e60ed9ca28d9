"""Choosing or writing an encounter, and saying when it comes."""

from django import forms

from engine.core.state import Refusal
from engine.fields import LongNote, Name, Pick
from tables.in_play import Tables
from tables.models.rows import vet_effects
from tables.rules.effects import MAX_EFFECTS, Effect, read_effects
from tables.rules.roll_tables import RollResult
from voyages.models import ENCOUNTERS
from voyages.rules.encounters import ENCOUNTER_EFFECTS


class RowChoiceForm(forms.Form):
    """`row` is a table's key and a total. Whatever else is written is added to that row."""

    row = Name(200, label="A row from a table", required=False, widget=forms.Select)
    title = Name(label="Title, which players see too", required=False)
    text = LongNote(label="What the players are told", required=False)
    ship = Name(label="It brings a ship", required=False)
    place = Name(label="A place", required=False)
    cargo = Name(label="Cargo", required=False)
    tons = Name(20, required=False)
    effects = Name(200, label="Other effects", required=False)

    def chosen(self, tables: Tables) -> RollResult:
        data, row = self.cleaned_data, self._listed(tables)
        if not (title := data["title"] or row.title):
            raise Refusal("Choose a row, or give yours a title.", "title")
        effects = (*row.effects, *self._brought(), *_read(data["effects"], "effects"))
        if len(effects) > MAX_EFFECTS:
            raise Refusal(f"An encounter has {MAX_EFFECTS} effects at most.", "effects")
        return RollResult(0, 0, title, data["text"] or row.text, effects)

    def _listed(self, tables: Tables) -> RollResult:
        key, _, total = self.cleaned_data["row"].partition(" ")
        if not key:
            return RollResult(0, 0, "")
        table = tables.of_kind(ENCOUNTERS).get(key)
        rows = tables.for_rules(table).rows if table else ()
        for row in rows:
            if str(row.low) == total:
                return row
        raise Refusal("That row is no longer in its table. Choose again.", "row")

    def _brought(self) -> list[Effect]:
        data = self.cleaned_data
        found = [Effect(word, (data[word],)) for word in ("ship", "place") if data[word]]
        if bool(data["cargo"]) != bool(data["tons"]):
            raise Refusal("Give both the cargo and its tons, such as 10 or 2d6.", "tons")
        if data["cargo"]:
            [amount] = _read(f"salvage {data['tons'].replace(',', '').replace(';', '')}", "tons")
            found.append(Effect("cargo", (*amount.values, data["cargo"])))
        return found


def _read(typed: str, field: str) -> tuple[Effect, ...]:
    try:
        vet_effects(typed, ENCOUNTER_EFFECTS)
    except forms.ValidationError as error:
        raise Refusal(error.messages[0], field) from None
    return read_effects(typed, ENCOUNTER_EFFECTS)


class PrepForm(RowChoiceForm):
    when = forms.ChoiceField(
        choices=[("next", "The next one"), ("date", "On a date"), ("place", "At a place")]
    )
    date = Name(label="On", required=False)
    at = Pick(required=False)
