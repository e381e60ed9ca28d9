from django.urls import path

from campaigns.views import characters

app_name = "voyages"
urlpatterns = [path("voyages/", characters.company, name="list")]
