"""Form fields that every app shares. Each has a limit, and reads what people really type."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError

from engine.core.names import NAME_LENGTH
from engine.core.state import LAST_YEAR

NOTE_LENGTH = 2000
MAX_MODIFIER = 20

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, \u00a0\u202f]\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d{1,2}|[+-]?0,\d+")
# Control characters, and those that would turn the rest of a sentence round.
_CONTROLS = re.compile("[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_PLAIN = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)")


def read_number(typed: object) -> Decimal:
    """`1,190` and `1 190` are thousands, and `1,5` is one and a half."""
    text = str(typed).strip().replace("−", "-")
    if len(text) > 30:
        raise ValidationError("That number is too long.")
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[^\d.+-]", "", text)
    elif _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        raise ValidationError(f"“{text}” is not a number.")
    return Decimal(text)


class Number(forms.Field):
    """A figure from `least` to `most`: an int, or with `places` a Decimal.

    Left empty it is `empty`; with no `empty`, it is required.
    """

    _REQUIRED: Any = object()

    def __init__(
        self,
        least: int,
        most: int,
        *,
        places: int = 0,
        empty: int | None = _REQUIRED,
        **kwargs: Any,
    ) -> None:
        self.least, self.most, self.places = least, most, places
        self.empty = None if empty is self._REQUIRED else empty
        super().__init__(required=empty is self._REQUIRED, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A text box, since a number box drops what it cannot read instead of sending it.
        # A phone's number pad has no minus key.
        pad = "decimal" if self.places else "numeric"
        return {"autocomplete": "off"} | ({"inputmode": pad} if self.least >= 0 else {})

    def to_python(self, value: object) -> int | Decimal | None:
        if value is None or not str(value).strip():
            return self.empty
        figure = read_number(value)
        if figure < self.least:
            raise ValidationError(f"{figure:,} is below the least allowed, {self.least:,}.")
        if figure > self.most:
            raise ValidationError(f"{figure:,} is over the most allowed, {self.most:,}.")
        # `1.000` is a thousand to half the world.
        if -int(figure.as_tuple().exponent) > max(self.places, 2) or figure != round(
            figure, self.places
        ):
            wanted = f"{self.places} decimal places at most" if self.places else "a whole number"
            raise ValidationError(f"Give {wanted}, not {figure}.")
        return figure if self.places else int(figure)


class Modifier(Number):
    """The free modifier that any roll takes."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(-MAX_MODIFIER, MAX_MODIFIER, empty=0, **kwargs)


class Name(forms.CharField):
    """One line of text."""

    def __init__(self, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: a browser would cut pasted text short without a word.
        return {"autocomplete": "off"}

    def to_python(self, value: object) -> str:
        text = unicodedata.normalize("NFC", str(value or ""))
        return " ".join(_CONTROLS.sub(" ", text).split())


class Note(Name):
    def __init__(self, max_length: int = NOTE_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length, **kwargs)


class LongNote(Note):
    """Text whose lines stay as they were typed."""

    widget = forms.Textarea

    def to_python(self, value: object) -> str:
        tidy = super().to_python
        return "\n".join(tidy(line) for line in str(value or "").splitlines()).strip()


class EitherOr(forms.TypedChoiceField):
    """One of two opposite things, true for the first. Neither is chosen until the user does it."""

    def __init__(self, *choices: tuple[str, str], **kwargs: Any) -> None:
        unchosen = f"Choose “{choices[0][1]}” or “{choices[1][1]}”."
        super().__init__(
            choices=choices,
            coerce=choices[0][0].__eq__,
            empty_value=None,
            widget=forms.RadioSelect,
            error_messages={"required": unchosen, "invalid_choice": unchosen},
            **kwargs,
        )


class Choice(forms.TypedChoiceField):
    """One of an enum's members. Left out, it is the `default`, if there is one."""

    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "Choose one of those shown.",
    }

    def __init__(self, members: Iterable[Enum], default: Enum | None = None, **kwargs: Any) -> None:
        by_value = {str(each.value): each for each in members}
        if default is not None:
            kwargs |= {"required": False, "initial": default.value}
        kwargs["empty_value"] = default
        super().__init__(
            choices=[(key, getattr(each, "label", key)) for key, each in by_value.items()],
            coerce=by_value.__getitem__,
            **kwargs,
        )


class Flag(forms.BooleanField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


class Pick(forms.UUIDField):
    """An entity's id. The action that loads it is what checks it against the campaign."""

    widget = forms.Select
    default_error_messages = {"required": "Choose one.", "invalid": "Choose one of those shown."}


class Picks(forms.Field):
    """The ids of the boxes that were ticked, without repeats."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one."}

    def __init__(self, most: int = 200, **kwargs: Any) -> None:
        self.most = most
        super().__init__(**kwargs)

    def to_python(self, value: list[str] | None) -> list[UUID]:
        ticked = [each for each in value or () if each]
        if len(ticked) > self.most:
            raise ValidationError(f"Choose {self.most} at most, not {len(ticked)}.")
        return list(dict.fromkeys(map(Pick().clean, ticked)))


class Date(forms.DateField):
    """A date in the campaign's calendar, short of the last that a year of play could pass."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateInput({"type": "date"})
        super().__init__(widget=widget, input_formats=["%Y-%m-%d", "%d %B %Y"], **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.year > LAST_YEAR:
            raise ValidationError(f"The calendar ends in the year {LAST_YEAR}.")
