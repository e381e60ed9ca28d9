"""Forms for getting in."""

from django import forms
from django.contrib.auth.forms import UserCreationForm

from engine.fields import Name


class FirstAccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _ with no spaces."
        self.fields["password1"].help_text = "Eight characters or more."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class JoinForm(forms.Form):
    name = Name(label="Your name")
