from django.urls import include, path

from battles.views import blackpowder, commands, odds, pages, rulings

in_a_battle = [
    path("", pages.battle, name="battle"),
    path("report/", pages.report, name="report"),
    path("corrections/", pages.adjust, name="adjust"),
    path("reinforcements/", pages.reinforcements, name="reinforcements"),
    path("odds/", odds.battle_odds, name="odds"),
    path("next/", commands.next_phase, name="next_phase"),
    path("play-out/", commands.play_out, name="play_out"),
    path("declare/<uuid:character_id>/", commands.declare, name="declare"),
    path("position/", commands.position, name="position"),
    path("manoeuvre/", commands.manoeuvre, name="manoeuvre"),
    path("fire/<uuid:ship_id>/", commands.fire, name="fire"),
    path("cast/", commands.cast, name="cast"),
    path("alongside/", commands.lay_alongside, name="lay_alongside"),
    path("ram/", commands.ram, name="ram"),
    path("board/", commands.board, name="board"),
    path("join/<uuid:character_id>/", commands.join, name="join"),
    path("skirmish/", commands.skirmish, name="skirmish"),
    path("crews/", commands.crews, name="crews"),
    path("victor/", commands.victor, name="victor"),
    path("reinforce/", rulings.reinforce, name="reinforce"),
    path("skip/", rulings.skip, name="skip"),
    path("end/", rulings.end, name="end"),
    path("play-enemy/", rulings.play_enemy, name="play_enemy"),
    path("modifiers/add/", rulings.add_modifier, name="add_modifier"),
    path("modifiers/<int:place>/drop/", rulings.drop_modifier, name="drop_modifier"),
    path("signal/<uuid:ship_id>/", rulings.signal, name="signal"),
    path("correct/", rulings.correct, name="correct"),
    path("correct/<uuid:ship_id>/", rulings.correct_ship, name="correct_ship"),
    path("terms/", rulings.preview_terms, name="preview_terms"),
    path("settle/", rulings.settle, name="settle"),
]

app_name = "battles"
urlpatterns = [
    path("battles/", pages.battles, name="list"),
    path("battles/start/", rulings.start, name="start"),
    path("battles/engage/<uuid:voyage_id>/", rulings.engage, name="engage"),
    path("battles/odds/", odds.setup_odds, name="setup_odds"),
    path("battles/design-odds/", odds.design_odds, name="design_odds"),
    path("battles/<uuid:battle_id>/", include(in_a_battle)),
    path("blackpowder/", blackpowder.blackpowder, name="blackpowder"),
    path("blackpowder/blast/", blackpowder.blast, name="blast"),
    path("blackpowder/shoot/", blackpowder.shoot, name="shoot"),
    path("blackpowder/explode/", blackpowder.explode, name="explode"),
    path("blackpowder/cannonade/", blackpowder.cannonade, name="cannonade"),
    path("blackpowder/<uuid:gun_id>/", blackpowder.tend, name="tend"),
]
