"""The Jinja environment, with the filters and functions that every template has."""

import html
import pickle
import re
from collections.abc import Callable, Container, Iterable, MutableMapping
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple, cast
from uuid import UUID

import jinja2
from django import forms
from django.templatetags.static import static
from django.utils import timezone
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from engine import figures
from engine.core import cards, lines, words
from engine.viewer import address

# Characters, for each macro.
MAX_REMEMBERED = 1_000_000
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_RUN = re.compile(f"{_RIGHT_TO_LEFT}(?:[ \u200c\u200d-]*{_RIGHT_TO_LEFT})*")


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy. Jinja's own is a ChainMap, which it walks again for every include."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = _Environment(**options)
    env.add_extension("engine.jinja.StripIndentation")
    env.filters |= {
        "number": words.number,
        "signed": words.signed,
        "count": words.count,
        "listing": words.listing,
        "day": _day,
        "card_name": cards.card_name,
        "isolated": _isolated,
        "pairs": _pairs,
        "in_brief": lines.in_brief,
    }
    env.globals |= {
        "static": cache(static),
        "address": address,
        "command": command,
        "field_parts": field_parts,
        "segments": figures.segments,
    }
    return env


def share_macros(
    env: jinja2.Environment, templates: Iterable[str], remembered: Container[str]
) -> None:
    """Make these templates' macros global, so that no page has to import them.

    A `remembered` macro is drawn once for the same arguments.
    """
    for template in templates:
        macros = vars(env.get_template(template).module).items()
        env.globals |= {
            name: _remembering(macro) if name in remembered else macro
            for name, macro in macros
            if isinstance(macro, Macro)
        }
    env.globals["field"] = _remembering_empty_fields(cast(Macro, env.globals["field"]))


def _remembering(macro: Macro) -> Callable[..., str]:
    drawn: dict[bytes, str] = {}
    size = 0

    def remembered(*given: Any, **more: Any) -> str:
        nonlocal size
        if "caller" in more:
            return macro(*given, **more)
        try:
            # Equality would take 1 for True, and a user's text for markup that reads the same.
            key = pickle.dumps((given, more))
        except (TypeError, AttributeError, pickle.PicklingError):
            return macro(*given, **more)
        if (found := drawn.get(key)) is None:
            if size > MAX_REMEMBERED:
                drawn.clear()
                size = 0
            found = drawn[key] = macro(*given, **more)
            size += len(key) + len(found)
        return found

    return remembered


def _remembering_empty_fields(macro: Macro) -> Callable[..., str]:
    """A field of a form's class is the same each time, unless something works out its choices."""
    remembered = _remembering(macro)

    def field(form: forms.Form | type[forms.Form], name: str, *given: Any, **more: Any) -> str:
        plain = isinstance(form, type) and isinstance(
            _empty_field(form, name).choices, list | tuple
        )
        return (remembered if plain else macro)(form, name, *given, **more)

    return field


def _pairs(things: Iterable[object], key: str, label: str) -> list[tuple[object, object]]:
    """The choices of a select."""
    return [(getattr(each, key), getattr(each, label)) for each in things]


def _day(when: date) -> str:
    return words.day(timezone.localtime(when) if isinstance(when, datetime) else when)


def _isolated(text: str) -> str:
    """A name in Arabic or Hebrew would otherwise take the figures after it to its other side."""
    if text.isascii():
        return text
    return Markup(_RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", html.escape(text)))


@jinja2.pass_context
def command(
    context: Context,
    name: str,
    *ids: UUID | int | str,
    caller: Callable[[], str],
    css: str = "",
    edits: bool = False,
    keeps: bool = False,
    priced: bool | str = False,
    confirm: str = "",
    files: bool = False,
    id: str = "",
) -> Markup:
    """`{% call command("app:name", id) %}` wraps its body in a form that posts to that command.

    A form that `edits` shows saved values to be typed over. Once touched, it keeps the revision
    that it was drawn at, so that it cannot overwrite a change which its user has not seen.
    One that `keeps` its fields is not emptied when it succeeds. One that is `priced` holds a
    `quote_slot`, or else names the address of its own fragment that gives the total.
    """
    viewer = context["viewer"]
    path = viewer.url(name, *ids)
    if priced is True:
        priced = f"{viewer.url('quote')}?command={path}"
    extras = {
        "class": css,
        "id": id,
        "data-edits": "true" if edits else "",
        "data-keeps": "true" if keeps else "",
        "data-quote": priced,
        "hx-confirm": confirm,
        "enctype": "multipart/form-data" if files else "",
    }
    action = escape(path)
    attributes = "".join([f' {key}="{escape(value)}"' for key, value in extras.items() if value])
    # A browser that fills a form in again after Back tells no script, so typing.js does it.
    return Markup(
        f'<form method="post" action="{action}" hx-post="{action}" novalidate autocomplete="off"'
        f"{attributes}>"
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context["form_token"]}">'
        f'<input type="hidden" name="base_revision" value="{viewer.campaign.revision}">'
        f"{caller()}</form>"
    )


class FieldParts(NamedTuple):
    """What the `field` macro draws. `kind` is the type of an input, or `select` or `textarea`."""

    kind: str
    label: str
    help: str
    value: object
    choices: Iterable[tuple[object, object]]
    attributes: Markup
    errors: Iterable[object]


def field_parts(form: forms.Form | type[forms.Form], name: str) -> FieldParts:
    """A form's class will do for an empty form, which spares copying all of its fields."""
    return _empty_field(form, name) if isinstance(form, type) else _parts(form[name])


@cache
def _empty_field(form: type[forms.Form], name: str) -> FieldParts:
    return _parts(form.base_fields[name].get_bound_field(forms.Form(), name))


def _parts(bound: forms.BoundField) -> FieldParts:
    widget = bound.field.widget
    kind = getattr(widget, "input_type", "textarea")
    attributes = widget.attrs | ({"aria-invalid": "true"} if bound.errors else {})
    return FieldParts(
        kind,
        str(bound.label),
        str(bound.help_text),
        None if kind == "password" else bound.value(),
        getattr(bound.field, "choices", ()),
        Markup().join(Markup(' {}="{}"').format(*each) for each in attributes.items()),
        bound.errors,
    )
