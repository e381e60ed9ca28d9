import io
import uuid

import pytest
from PIL import Image

from engine.models import Step
from tests.support.factories import ShipFactory, place
from tests.support.remote import first_account
from tests.weathergage.backup.files import exported
from world.models import Picture


@pytest.fixture
def chart(campaign):
    content = io.BytesIO()
    Image.new("RGB", (40, 30), "tan").save(content, "PNG")
    return Picture.objects.create(
        campaign=campaign, uid=uuid.uuid4(), content_type="image/png", content=content.getvalue()
    )


@pytest.fixture
def played(gm, player, chart):
    """A little of everything: entities, secrets, a step undone, a picture and an open question."""
    place(gm.campaign, ShipFactory(name="Revenge"))
    player.do("campaigns:make_character", name="Anne Bonny")
    gm.do("campaigns:note", text="The governor is a traitor", secret="on")
    gm.do("campaigns:make_character", name="Israel Hands")
    gm.do("campaigns:note", text="Taken back")
    gm.do("campaigns:undo", step=Step.objects.latest("id").pk)
    gm.set_options(ask_dice=True)
    gm.do("campaigns:roll", notation="2d6")
    return gm.campaign


@pytest.fixture
def export(played, tmp_path):
    path = tmp_path / "main.weathergage"
    path.write_bytes(exported(played))
    return path


@pytest.fixture
def running(make_site, export):
    """Starts a site with a campaign and its signed-in GM."""

    def running(sqlite=False):
        site = make_site(sqlite=sqlite).start()
        gm = first_account(site)
        site.say("campaign", "import", export)
        return site, gm

    return running
