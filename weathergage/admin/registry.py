"""Whatever an app declares gets its place in the admin, with no line here."""

from django.contrib import admin
from django.contrib.auth.models import Group, User

from campaigns.admin.accounts import AccountAdmin
from campaigns.admin.games import CampaignAdmin, EntityAdmin, MemberAdmin
from campaigns.models import Campaign, Member
from engine.models.entities import entity_rows
from tables.admin.roll_tables import RollTableAdmin
from tables.admin.rows import RowsAdmin
from tables.models import RollTableRow
from tables.models.kinds import ROW_KINDS


def register_the_rest() -> None:
    admin.site.disable_action("delete_selected")
    for kind in ROW_KINDS.values():
        if not admin.site.is_registered(kind.model):
            admin.site.register(kind.model, RowsAdmin)
    admin.site.register(RollTableRow, RollTableAdmin)
    admin.site.unregister([User, Group])
    admin.site.register(User, AccountAdmin)
    admin.site.register(Campaign, CampaignAdmin)
    admin.site.register(Member, MemberAdmin)
    admin.site.register(list(entity_rows().values()), EntityAdmin)
