"""The forms that need more than one app."""

from typing import Any

from django import forms

from campaigns.forms.money import Money
from campaigns.viewer import Viewer
from engine.core.words import some_of
from engine.fields import Name
from voyages.display.regions import regions_for
from voyages.models import ENCOUNTERS


class CampaignForm(forms.Form):
    name = Name(label="Campaign name")
    chest = Money(
        empty=0,
        initial="50,000",
        label="The party's opening chest, $",
        help_text="Enough for an armed sloop. You can change it at any time.",
    )
    rules = forms.ChoiceField(
        choices=[
            ("full", "Full campaign"),
            ("own", "Full, in a world of your own"),
            ("printed", "As printed"),
        ],
        required=False,
        help_text="Full adds the world's winds, markets and life aboard. Options can change each.",
    )


class ImportForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose an exported campaign.", "empty": "That file is empty."}
    )


EVERYWHERE = "everywhere"


class UseForm(forms.Form):
    where = forms.ChoiceField(label="Roll on it", required=False)

    def __init__(self, viewer: Viewer, kind: str, *args: Any) -> None:
        super().__init__(*args)
        regions = regions_for(viewer) if kind == ENCOUNTERS.key else []
        kept = some_of([it.called for it in regions if it.own and it.encounters])
        everywhere = f"Everywhere but in {kept}" if kept else "Everywhere, from now on"
        self.fields["where"].choices = [  # type: ignore[attr-defined]
            (EVERYWHERE, everywhere if regions else "From now on"),
            *((str(region.id), f"Only in: {region.name}") for region in regions),
            ("", "Not yet"),
        ]


class NewTableForm(forms.Form):
    name = Name()
