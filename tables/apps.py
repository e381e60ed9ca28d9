from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables.loading import load_defaults

        post_migrate.connect(load_defaults, sender=self)
