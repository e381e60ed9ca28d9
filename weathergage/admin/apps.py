from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "weathergage.admin.site.Site"

    def ready(self) -> None:
        super().ready()
        from weathergage.admin.registry import register_the_rest

        register_the_rest()
