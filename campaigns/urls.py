from django.urls import path

from campaigns.views import characters, parties, people, play, undo

app_name = "campaigns"
urlpatterns = [
    path("answer/<int:asked>/", play.answer, name="answer"),
    path("benny/", play.spend_benny, name="spend_benny"),
    path("undo/", undo.step_back, name="undo"),
    path("redo/", undo.step_forward, name="redo"),
    path("journal/undo/", undo.undo_to, name="undo_to"),
    path("journal/undone/", undo.undone, name="undone"),
    path("parties/new/", parties.add, name="add_party"),
    path("parties/<uuid:party_id>/rename/", parties.rename, name="rename_party"),
    path("company/<uuid:character_id>/party/", parties.join, name="join_party"),
    path("note/", play.note, name="note"),
    path("roll/", play.roll, name="roll"),
    path("options/", people.options, name="options"),
    path("options/save/", people.set_options, name="set_options"),
    path("options/dice/", people.switch_dice, name="switch_dice"),
    path("preview/", people.preview, name="preview"),
    path("members/", people.members, name="members"),
    path("members/invitation/renew/", people.renew_invitation, name="renew_invitation"),
    path("members/invitation/close/", people.close_invitation, name="close_invitation"),
    path("members/<uuid:member_id>/link/", people.seat_link, name="seat_link"),
    path("members/<uuid:member_id>/sign-out/", people.sign_out_member, name="sign_out_member"),
    path("members/<uuid:member_id>/gm/", people.set_gm, name="set_gm"),
    path("members/<uuid:member_id>/owner/", people.hand_on, name="hand_on"),
    path("members/<uuid:member_id>/remove/", people.remove_member, name="remove_member"),
    path("company/", characters.company, name="company"),
    path("company/new/", characters.make, name="make_character"),
    path("company/refresh/", characters.refresh, name="refresh_pools"),
    path("company/<uuid:character_id>/", characters.character, name="character"),
    path("company/<uuid:character_id>/edit/", characters.edit, name="edit_character"),
    path("company/<uuid:character_id>/player/", characters.give, name="give_character"),
    path("company/<uuid:character_id>/roll/", characters.roll, name="roll_character"),
    path("company/<uuid:character_id>/back/", characters.bring_back, name="bring_back_character"),
    path("company/<uuid:character_id>/remove/", characters.remove, name="remove_character"),
]
