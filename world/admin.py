"""How the ports are searched and filtered in the admin."""

from django.contrib import admin

from tables.admin.rows import RowsAdmin
from world.models import PortRow


@admin.register(PortRow)
class PortAdmin(RowsAdmin):
    list_filter = ["size"]
    search_fields = ["name", "key", "nation", "exports", "wants", "note"]
