"""The pages that show a whole campaign."""

from django.http import HttpRequest

from campaigns.journal import history
from campaigns.screens import For, Screen, page
from campaigns.viewer import Viewer


@page(For.MEMBERS)
def campaign(request: HttpRequest, viewer: Viewer) -> Screen:
    return Screen("site/campaign.html", {"recent": history.leaf(viewer, history.records(viewer))})
