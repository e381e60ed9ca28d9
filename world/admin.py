"""How the tables of the world are listed in the admin."""

from django import forms
from django.contrib import admin

from tables.admin.rows import RowsAdmin
from tables.admin.tables import RowForm
from tables.spreadsheets.columns import Column
from world.models import GoodRow, HarbourRow, NationRow, PortRow, RateRow, WindRow


@admin.register(NationRow)
class NationAdmin(RowsAdmin):
    about = "The factions that every campaign starts with, and their flags."


class PortForm(RowForm):
    def field_for(self, column: Column) -> forms.Field:
        if column.name != "nation":
            return super().field_for(column)
        nations = [("", "Nobody"), *NationRow.objects.values_list("key", "name")]
        return forms.ChoiceField(choices=nations, required=False)


@admin.register(PortRow)
class PortAdmin(RowsAdmin):
    about = "The ports of the built-in charts: where each is, whose, how large, and its trade."
    shown = ("nation", "size", "exports", "wants")
    list_filter = ["size"]
    search_fields = ["name", "key", "nation", "exports", "wants", "note"]
    form = PortForm


@admin.register(WindRow)
class WindAdmin(RowsAdmin):
    about = "The prevailing winds of the built-in charts, by region and month."
    shown = ("first_month", "last_month", "source", "least", "most")


@admin.register(GoodRow)
class GoodAdmin(RowsAdmin):
    about = "What markets deal in. Each port's exports and wants are in the Ports table."


@admin.register(HarbourRow)
class HarbourAdmin(RowsAdmin):
    about = "The market, the yard and the hands for hire in a port of each size."


@admin.register(RateRow)
class RateAdmin(RowsAdmin):
    about = "The figures of prices, plunder and a crew's mood."
