from django.urls import URLPattern, include, path

from shipyard.views import designer, fleet, port, proposals

app_name = "shipyard"

of_a_ship: list[URLPattern] = [
    path("", fleet.ship, name="ship"),
    path("like/", designer.like, name="like"),
    path("refit/", designer.refit, name="refit"),
    path("refit/commit/", designer.commit_refit, name="commit_refit"),
    path("refit/propose/", designer.propose, name="propose"),
    path("transfer/", fleet.transfer, name="transfer"),
    path("transfer/move/", fleet.move, name="move"),
    path("copy/", fleet.copy, name="copy"),
    path("embark/", fleet.embark, name="embark"),
    path("flagship/", fleet.make_flagship, name="make_flagship"),
    path("reveal/", fleet.reveal, name="reveal"),
    path("hands/", fleet.change_hands, name="change_hands"),
    path("strike-off/", fleet.strike_off, name="strike_off"),
    path("correct/", fleet.correction, name="correction"),
    path("correct/figures/", fleet.correct, name="correct"),
    path("correct/hull/", fleet.correct_hull, name="correct_hull"),
    path("correct/tables/", fleet.bring_up_to_date, name="bring_up_to_date"),
    path("port/", port.port, name="port"),
    path("port/repair/", port.repair, name="repair"),
    path("port/catch-up/", port.catch_up, name="catch_up"),
    path("port/wait/", port.lie_in_port, name="lie_in_port"),
    path("port/stores/", port.buy_stores, name="buy_stores"),
    path("port/muster/", port.muster, name="muster"),
    path("port/wages/", port.pay_wages, name="pay_wages"),
    path("port/trade/", port.trade, name="trade"),
    path("port/sell/", port.sell, name="sell"),
]

urlpatterns = [
    path("ships/", fleet.fleet, name="fleet"),
    path("ships/ready-made/", fleet.make_ready, name="make_ready"),
    path("ships/<uuid:ship_id>/", include(of_a_ship)),
    path("designer/", designer.new, name="designer"),
    path("designer/hulls/", designer.hulls, name="hulls"),
    path("designer/draft/", designer.draft, name="draft"),
    path("designer/launch/", designer.launch, name="launch"),
    path("designs/save/", designer.save_design, name="save_design"),
    path("designs/<uuid:design_id>/", designer.design, name="design"),
    path("designs/<uuid:design_id>/save/", designer.save_design, name="update_design"),
    path("designs/<uuid:design_id>/delete/", designer.delete_design, name="delete_design"),
    path("proposals/<uuid:proposal_id>/", proposals.proposal, name="proposal"),
    path("proposals/<uuid:proposal_id>/bill/", proposals.bill, name="proposal_bill"),
    path("proposals/<uuid:proposal_id>/approve/", proposals.approve, name="approve"),
    path("proposals/<uuid:proposal_id>/decline/", proposals.decline, name="decline"),
    path("chest/", port.chest, name="chest"),
    path("chest/adjust/", port.adjust_chest, name="adjust_chest"),
    path("chest/divide/", port.divide_loot, name="divide_loot"),
]
