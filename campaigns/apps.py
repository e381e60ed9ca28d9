from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.access import leave_borrowed_seats
        from campaigns.tables import load_defaults

        post_migrate.connect(load_defaults, sender=self)
        user_logged_in.connect(leave_borrowed_seats)
