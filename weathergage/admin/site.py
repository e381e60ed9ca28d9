"""The admin's name, its way in, and its front page."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

SECTIONS = {
    "Tables": "Shared by every campaign. An edit changes new ships and later rolls only.",
    "Accounts": "Add an account for another GM. Players need none.",
    "Games": "For looking only: a game changes through play, so that Undo always works.",
}


class Site(admin.AdminSite):
    site_header = site_title = "Weather Gage"
    index_title = "Tables and accounts"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        """The site has one sign-in form."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied("Only an admin may edit the tables.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: object = None) -> Any:
        return redirect("admin:index")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Grouped by what they are for, not by the package that holds them."""
        listed = [each for app in super().get_app_list(request) for each in app["models"]]
        for each in listed:
            model_admin: Any = self._registry[each["model"]]
            each |= {"section": model_admin.section, "about": model_admin.about}
        order = list(self._registry)
        listed.sort(key=lambda each: order.index(each["model"]))
        return [
            {"name": name, "about": about, "models": models}
            for name, about in SECTIONS.items()
            if (models := [each for each in listed if each["section"] == name])
        ]
