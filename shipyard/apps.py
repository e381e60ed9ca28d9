from django.apps import AppConfig


class ShipyardConfig(AppConfig):
    name = "shipyard"

    def ready(self) -> None:
        from campaigns.fleet import fleet
        from shipyard.display.ships import whereabouts
        from shipyard.queries import began_calendar, campaign_date

        fleet.began_calendar, fleet.whereabouts = began_calendar, whereabouts
        fleet.campaign_date = campaign_date
