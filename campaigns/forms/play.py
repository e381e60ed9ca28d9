"""Forms that any part of the game may need: answers, notes and rolls."""

from django import forms

from engine.fields import Flag, LongNote, Modifier, Name

MAX_TYPED = 8000


class AnswerForm(forms.Form):
    """A text for each kind of die asked for, or one card or option."""

    typed0 = Name(MAX_TYPED, required=False)
    typed1 = Name(MAX_TYPED, required=False)
    modifier = Modifier()
    how = forms.ChoiceField(
        choices=[(how, how) for how in ("typed", "again", "app", "rest")], required=False
    )


class NoteForm(forms.Form):
    text = LongNote(label="Note")
    secret = Flag(label="Secret: only GMs see it")


class RollForm(forms.Form):
    notation = Name(
        label="Dice", initial="1d20", help_text="Such as 1d8+1d6-1, 4d6kh3, d%, or 3d6! to ace."
    )
    purpose = Name(label="What for", required=False)
    secret = Flag(label="Secret: only GMs see it")
