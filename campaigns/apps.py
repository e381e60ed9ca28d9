from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_save


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.access import leave_borrowed_seats
        from campaigns.actions.people import end_borrowed_access
        from campaigns.middleware import mark_renewed

        user_logged_in.connect(leave_borrowed_seats)
        user_logged_in.connect(mark_renewed)
        pre_save.connect(end_borrowed_access, sender=settings.AUTH_USER_MODEL)
