from django.urls import include, path

from voyages.views import (
    chart_tab,
    charts,
    life,
    log,
    pages,
    places,
    plotting,
    prep,
    sailing,
    traffic,
)

of_a_voyage = [
    path("", pages.voyage, name="voyage"),
    path("forecast/", pages.forecast, name="forecast"),
    path("food/", pages.food, name="food"),
    path("log/", log.log, name="log"),
    path("log.csv", log.as_csv, name="log_csv"),
    path("log.md", log.as_markdown, name="log_markdown"),
    path("log/note/", sailing.note, name="note"),
    path("rename/", plotting.rename, name="rename"),
    path("wind/", plotting.set_wind, name="set_wind"),
    path("route/point/", plotting.add_point, name="add_point"),
    path("route/port/", plotting.add_port, name="add_port"),
    path("route/legs/", plotting.add_legs, name="add_legs"),
    path("route/steer/", plotting.steer, name="steer"),
    path("route/move/", plotting.move_point, name="move_point"),
    path("route/round/", plotting.way_round, name="way_round"),
    path("route/choose/", plotting.choose_route, name="choose_route"),
    path("route/clear/", plotting.clear_route, name="clear_route"),
    path("route/<int:place>/mark/", plotting.mark_leg, name="mark_leg"),
    path("route/<int:place>/drop/", plotting.drop_point, name="drop_point"),
    path("weigh-anchor/", sailing.weigh_anchor, name="weigh_anchor"),
    path("sail/", sailing.sail, name="sail"),
    path("sail-on/", sailing.sail_on, name="sail_on"),
    path("navigate/", sailing.navigate, name="navigate"),
    path("land/", sailing.sight_land, name="sight_land"),
    path("order/", sailing.order, name="order"),
    path("rations/", sailing.rations, name="rations"),
    path("stores/", life.common_stores, name="common_stores"),
    path("post/", life.take_post, name="take_post"),
    path("mutiny/", life.mutiny, name="mutiny"),
    path("encounters/<int:place>/", sailing.encounter, name="encounter"),
    path("encounters/<int:place>/choose/", prep.choose, name="choose_encounter"),
    path("encounters/new/", prep.bring_on, name="bring_on"),
    path("encounters/new/save/", prep.choose, name="add_encounter"),
    path("correct/", sailing.correct, name="correct"),
    path("end/", sailing.end, name="end"),
    path("convoy/join/", sailing.join, name="join"),
    path("convoy/<uuid:ship_id>/leave/", sailing.leave, name="leave"),
    path("convoy/<uuid:ship_id>/posts/", sailing.posts, name="posts"),
    path("convoy/<uuid:ship_id>/hands/", sailing.send_hands, name="send_hands"),
    path("convoy/<uuid:ship_id>/abandon/", sailing.abandon, name="abandon"),
]

of_a_chart = [
    path("", charts.chart, name="own_chart"),
    path("picture/", charts.picture, name="picture"),
    path("scale/", charts.set_scale, name="set_scale"),
    path("remove/", charts.remove, name="remove_chart"),
]

of_the_chart = [
    path("", chart_tab.chart, name="chart"),
    *(
        path(f"{shelf}/", chart_tab.chart, {"shelf": shelf}, name=f"chart_{shelf}")
        for shelf in ("places", "people", "winds", "prices")
    ),
    path("traffic/", chart_tab.traffic, name="chart_traffic"),
    path("features.json", chart_tab.places_and_winds, name="features"),
    path("<uuid:subject_id>/", chart_tab.chart, name="card"),
    path("<uuid:subject_id>/notes/", chart_tab.write_note, name="write_note"),
]
of_a_place = [
    path("change/", places.change, name="change_place"),
    path("market/", places.stock_market, name="stock_market"),
    path("show/", places.show, name="show_place"),
    path("remove/", places.remove, name="remove_place"),
    path("fort/", places.fortify, name="fortify"),
    path("ship/", places.put_ship, name="put_ship"),
    path("sail/", plotting.sail_here, name="sail_here"),
]
of_an_itinerary = [
    path("change/", traffic.save, name="change_itinerary"),
    path("end/", traffic.end, name="end_itinerary"),
    path("intercept/", plotting.intercept, name="intercept"),
]

app_name = "voyages"
urlpatterns = [
    path("voyages/", pages.voyages, name="list"),
    path("voyages/new/", plotting.plan, name="plan"),
    path("voyages/<uuid:voyage_id>/", include(of_a_voyage)),
    path("ships/<uuid:ship_id>/port/counsel/", life.counsel, name="counsel"),
    path("motions/<uuid:motion_id>/plot/", life.carry_route, name="carry_route"),
    path("duties/<uuid:character_id>/", life.take_duty, name="take_duty"),
    path("prep/", prep.lined, name="prep"),
    path("prep/new/", prep.line_up, name="line_up"),
    path("prep/<uuid:prep_id>/", prep.lined, name="one_prep"),
    path("prep/<uuid:prep_id>/change/", prep.line_up, name="change_prep"),
    path("prep/<uuid:prep_id>/drop/", prep.drop, name="drop_prep"),
    path("prep/<uuid:prep_id>/play/", prep.play, name="play_prep"),
    path("chart/", include(of_the_chart)),
    path("places/new/", places.add, name="add_place"),
    path("places/import/", places.import_file, name="import_places"),
    *(
        path(f"places.{each}", places.export, {"file_format": each}, name=f"places_{each}")
        for each in ("csv", "xlsx")
    ),
    path("places/<uuid:place_id>/", include(of_a_place)),
    path("itineraries/new/", traffic.save, name="add_itinerary"),
    path("itineraries/<uuid:itinerary_id>/", include(of_an_itinerary)),
    path("charts/new/", charts.upload, name="upload_chart"),
    path("charts/free/", charts.free_pictures, name="free_pictures"),
    path("charts/<uuid:chart_id>/", include(of_a_chart)),
]
