"""Forms for a chapter, and for Discord."""

from django import forms

from engine.fields import Flag, LongNote, Name

LONGEST_CHAPTER = 12_000


class ChapterForm(forms.Form):
    name = Name(label="Title")
    text = LongNote(
        LONGEST_CHAPTER, label="The recap", help_text="Plain text, a paragraph to a line."
    )
    dates = Name(200, required=False)

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cleaned_data["text"].splitlines()))


class SpanForm(forms.Form):
    began = forms.DateTimeField()
    ended = forms.DateTimeField()


class WebhookForm(forms.Form):
    address = Name(
        500,
        label="Discord webhook",
        required=False,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
    )
    headlines = Flag(label="Post headlines as they happen")
    turns = Flag(label="Post “waiting for you” when a player has something to do")
