"""A member of a campaign, using the app as a browser would."""

import html
import re

from django.test import Client
from msgspec.structs import replace

from campaigns import links
from campaigns.actions.options import set_options
from campaigns.models import Campaign, Link
from campaigns.viewer import Viewer
from engine.actions import runner, undo
from engine.actions.pending import pending_actions
from engine.models import Step
from engine.models.history import StepState


class Person:
    def __init__(self, member):
        self.member = member
        self.client = Client()
        self.at = None
        if member.user:
            self.client.force_login(member.user)
        else:
            self.client.post(self.link())

    @property
    def campaign(self):
        # Read thousands of times a run, and building the query would be most of the cost.
        query = "SELECT * FROM campaigns_campaign WHERE id = %s"
        return Campaign.objects.raw(query, [self.member.campaign_id])[0]

    @property
    def viewer(self):
        """For calling an action or a display function directly."""
        return Viewer(self.campaign, self.member)

    def link(self):
        link = links.issue(Link.Kind.SEAT, member=self.member, campaign=self.member.campaign)
        return links.path_of(link)

    def url(self, name, *ids):
        return Viewer(self.member.campaign, self.member).url(name, *ids)

    def get(self, name, *ids, **query):
        """Open a page. Commands are then sent from it, and answered with its fresh screen."""
        self.at = self.url(name, *ids)
        return self.client.get(self.at, query)

    def read(self, name, *ids, **query):
        """The words on a page."""
        response = self.get(name, *ids, **query)
        assert response.status_code == 200
        return words(response)

    def post(self, name, /, *ids, **data):
        """Send a command as htmx does, from an up-to-date form unless `base_revision` is given.

        Its total is up to date too, unless a `quote` is given. A GM with no page open sends it
        from the lightest one, since drawing Home would take as long as the command.
        """
        page = self.at or self.url("imported" if self.member.is_gm else "campaign")
        headers = {"HX-Request": "true", "HX-Current-URL": page}
        data = {"base_revision": self.campaign.revision} | data
        response = self.client.post(self.url(name, *ids), data, headers=headers)
        if "Quote" in response and "quote" not in data:
            return self.post(name, *ids, **data, quote=response["Quote"])
        return response

    def do(self, name, /, *ids, **data):
        """Send a command that must succeed."""
        response = self.post(name, *ids, **data)
        assert response.status_code == 200, notices(response)
        return response

    def refused(self, name, /, *ids, **data):
        """Send a command that must change nothing; return its messages, by field."""
        revision = self.campaign.revision
        response = self.post(name, *ids, **data)
        assert response.status_code in (409, 422), response.status_code
        assert self.campaign.revision == revision
        return notices(response)

    def set_options(self, **changes):
        set_options(self.viewer, self.campaign.name, replace(self.viewer.options, **changes))

    @property
    def pending_action(self):
        opened = pending_actions(self.campaign)
        return opened[max(opened)] if opened else None

    def answer(self, *typed, **how):
        """Answer the newest open question."""
        return runner.answer(self.viewer, self.pending_action.asked, [str(t) for t in typed], **how)

    def go_on(self):
        """Take the first option of every question that is put to the GM alone."""
        while (waiting := self.pending_action) and "no" in waiting.question.options:
            if not waiting.question.secret:
                break
            self.answer(next(iter(waiting.question.options)))

    @property
    def steps(self):
        return self.steps_of(None)

    def steps_of(self, about):
        """What Undo and Redo offer on the page of a ship, voyage or battle."""
        return undo.offers(self.campaign, pending_actions(self.campaign), about)

    @property
    def in_force(self):
        return Step.objects.filter(campaign=self.campaign, state=StepState.IN_FORCE).count()

    def undo(self, about=None):
        return undo.undo(self.viewer, self.steps_of(about).back.key)

    def redo(self, about=None):
        return undo.redo(self.viewer, self.steps_of(about).forward.key)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def gist(response):
    """What a command's reply says came of it."""
    found = re.search(r'<p class="gist">(.*?)</p>', response.text, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", found[1])).split()) if found else ""


def notices(response):
    """A response's messages by field; those for no field are under the empty name."""
    notice = r'<p\s+class="notice[^"]*"\s+data-field="([^"]*)"\s*>\s*(.*?)\s*</p>'
    found = re.findall(notice, response.text, re.DOTALL)
    messages = {}
    for field, text in found:
        messages[field] = f"{messages.get(field, '')} {html.unescape(text)}".strip()
    return messages
