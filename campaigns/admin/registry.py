"""Whatever an app declares gets its place in the admin, with no line here."""

from django.contrib import admin
from django.contrib.auth.models import Group, User

from campaigns.admin.accounts import AccountAdmin
from campaigns.admin.games import CampaignAdmin, MemberAdmin, PieceAdmin
from campaigns.admin.roll_tables import RollTableAdmin
from campaigns.admin.rows import RowsAdmin
from campaigns.models import Campaign, Member, RollTable
from campaigns.models.pieces import piece_rows
from campaigns.tables import ROW_KINDS


def register_the_rest() -> None:
    for kind in ROW_KINDS.values():
        if not admin.site.is_registered(kind.model):
            admin.site.register(kind.model, RowsAdmin)
    admin.site.register(RollTable, RollTableAdmin)
    admin.site.unregister([User, Group])
    admin.site.register(User, AccountAdmin)
    admin.site.register(Campaign, CampaignAdmin)
    admin.site.register(Member, MemberAdmin)
    admin.site.register(list(piece_rows().values()), PieceAdmin)
