"""The Jinja environment. The macros in templates/parts/ are global, so no page imports them."""

import html
import re
from collections.abc import Callable, MutableMapping
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any
from uuid import UUID

import jinja2
from django import forms
from django.templatetags.static import static
from django.utils import timezone
from jinja2.runtime import Context
from markupsafe import Markup, escape

from campaigns.rules.characters import trait_name
from engine.core import cards, words
from engine.core.state import State
from engine.viewer import address

PARTS = ("icons", "rolls", "logs", "fields", "figures", "quotes")
# The macros that take no body and read nothing but their arguments, and that cost pages most.
# A `State` that is passed to one must be hashable.
PURE = (
    *("icon", "emblem", "secret_tag", "theme_button", "silhouette", "playing_card", "log_line"),
    *("field", "tick", "stepper", "rule", "origin", "figure", "pips", "deck_plan"),
)
_FIXED = (str, int, type, UUID, State)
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
        "trait_name": trait_name,
        "isolated": _isolated,
    }
    env.globals |= {
        "static": cache(static),
        "address": address,
        "command": command,
        "describe_field": describe_field,
    }
    for part in PARTS:
        module = env.get_template(f"engine/parts/{part}.html").module
        for name, macro in vars(module).items():
            if name[0] != "_":
                env.globals[name] = _remembered(macro) if name in PURE else macro
    return env


def _day(when: date) -> str:
    return words.day(timezone.localtime(when) if isinstance(when, datetime) else when)


def _isolated(text: str) -> str:
    """A name in Arabic or Hebrew would otherwise take the figures after it to its other side."""
    if text.isascii():
        return text
    return Markup(_RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", html.escape(text)))


def _remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Draw the macro once for each set of arguments. Any that could change is drawn afresh."""
    remembered = lru_cache(maxsize=2048, typed=True)(macro)

    def draw(*arguments: Any, **named: Any) -> str:
        for each in (*arguments, *named.values()):
            if each is not None and not isinstance(each, _FIXED):
                return macro(*arguments, **named)
        return remembered(*arguments, **named)

    return draw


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
        priced = f"{viewer.url('campaigns:quote')}?command={path}"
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


def describe_field(form: forms.Form | type[forms.Form], name: str) -> dict[str, Any]:
    """What the `field` macro needs. A form's class will do, which spares building the form."""
    if isinstance(form, type):
        field, errors = form.base_fields[name], []
        value = field.initial
    else:
        field, errors = form.fields[name], list(form[name].errors)
        value = form[name].value()
    kind = "textarea" if isinstance(field.widget, forms.Textarea) else field.widget.input_type
    return {
        "kind": kind,
        "label": field.label or name.replace("_", " ").capitalize(),
        "help": field.help_text,
        "value": None if kind == "password" else value,
        "choices": getattr(field, "choices", ()),
        "attributes": field.widget.attrs,
        "errors": errors,
    }
