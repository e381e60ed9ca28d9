"""How the ship tables are listed in the admin."""

from django import forms
from django.contrib import admin

from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow
from tables.admin.rows import RowsAdmin
from tables.admin.tables import RowForm
from tables.spreadsheets.columns import Column


@admin.register(HullRow)
class HullAdmin(RowsAdmin):
    about = "What a ship is before she is armed: price, hold, crew, speed and strength."
    shown = ("family", "price", "cargo", "full_crew", "max_guns", "speed", "handling", "hits")
    list_filter = ["family", "speed_class"]
    search_fields = ["name", "key", "family", "note"]


@admin.register(CannonRow)
class CannonAdmin(RowsAdmin):
    about = "Each type of gun: its size, shot, damage and ranges."


@admin.register(ModificationRow)
class ModificationAdmin(RowsAdmin):
    about = "Customizations, the ram, Edges and Hindrances, with their effects."
    list_filter = ["kind"]
    search_fields = ["name", "key", "effects", "note"]


class LoadoutForm(RowForm):
    def field_for(self, column: Column) -> forms.Field:
        if column.name not in ("main_gun", "heavy_gun"):
            return super().field_for(column)
        cannon = CannonRow.objects.values_list("key", "name")
        help_text = str(column.help_text).replace("key of the ", "")
        return forms.ChoiceField(choices=cannon, help_text=help_text)


@admin.register(LoadoutRow)
class LoadoutAdmin(RowsAdmin):
    about = "Recipes that arm, man and store any hull as a ready-made ship."
    shown = ("roll", "guns_percent", "main_gun", "heavy_gun", "gunners_percent", "days")
    form = LoadoutForm


@admin.register(PriceRow)
class PriceAdmin(RowsAdmin):
    about = "What guns, yard work, stores, wages and repairs cost."
    shown = ("amount", "note")
