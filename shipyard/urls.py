from django.urls import path

from campaigns.views import characters

app_name = "shipyard"
urlpatterns = [
    path("ships/", characters.company, name="fleet"),
    path("ships/<uuid:ship_id>/", characters.company, name="ship"),
    path("chest/", characters.company, name="chest"),
]
