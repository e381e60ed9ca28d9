from django.urls import path

from campaigns.views import characters

app_name = "battles"
urlpatterns = [path("battles/", characters.company, name="list")]
