"""How the ship tables are searched and filtered in the admin."""

from django.contrib import admin

from shipyard.models import HullRow, ModificationRow
from tables.admin.rows import RowsAdmin


@admin.register(HullRow)
class HullAdmin(RowsAdmin):
    list_filter = ["family", "speed_class"]
    search_fields = ["name", "key", "family", "note"]


@admin.register(ModificationRow)
class ModificationAdmin(RowsAdmin):
    list_filter = ["kind"]
    search_fields = ["name", "key", "effects", "note"]
