"""The Jinja environment. The macros in templates/parts/ are global, so no page imports them."""

from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import UUID

import jinja2
from django import forms
from django.templatetags.static import static
from jinja2.runtime import Context
from markupsafe import Markup

from campaigns.rules import cards, words
from campaigns.viewer import address

PARTS = ("icons", "rolls", "fields", "figures")


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = jinja2.Environment(**options)
    env.filters |= {
        "number": words.number,
        "signed": words.signed,
        "count": words.count,
        "listing": words.listing,
        "day": words.day,
        "card_name": cards.card_name,
    }
    env.globals |= {
        "static": cache(static),
        "address": address,
        "command": command,
        "describe_field": describe_field,
    }
    for part in PARTS:
        module = env.get_template(f"parts/{part}.html").module
        env.globals |= {name: macro for name, macro in vars(module).items() if name[0] != "_"}
    return env


@jinja2.pass_context
def command(
    context: Context,
    name: str,
    *ids: UUID | int | str,
    caller: Callable[[], str],
    css: str = "",
    edits: bool = False,
    confirm: str = "",
    files: bool = False,
    id: str = "",
) -> Markup:
    """`{% call command("app:name", id) %}` wraps its body in a form that posts to that command.

    A form that `edits` shows saved values to be typed over. Once touched, it keeps the revision
    that it was drawn at, so that it cannot overwrite a change which its user has not seen.
    """
    viewer = context["viewer"]
    extras = {
        "class": css,
        "id": id,
        "data-edits": "true" if edits else "",
        "hx-confirm": confirm,
        "enctype": "multipart/form-data" if files else "",
    }
    return Markup(
        '<form method="post" action="{0}" hx-post="{0}" novalidate{1}>'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{2}">'
        '<input type="hidden" name="seen" value="{3}">{4}</form>'
    ).format(
        viewer.url(name, *ids),
        Markup().join(Markup(' {}="{}"').format(*pair) for pair in extras.items() if pair[1]),
        str(context["csrf_token"]),
        viewer.campaign.revision,
        caller(),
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
