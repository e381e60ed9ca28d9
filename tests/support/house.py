"""Using the house tables and the recap as a GM would."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.routes import forms_in


def form_at(gm, action, page, *ids, **query):
    """What a page's form would send if nothing were touched."""
    text = gm.client.get(gm.url(page, *ids), query).text
    [form] = [each for each in forms_in(text) if each.action.endswith(action)]
    boxes = re.findall(r'<textarea\s+name="([^"]+)"[^>]*>(.*?)</textarea>', text, re.DOTALL)
    values = form.values | {name: html.unescape(v) for name, v in boxes if name in form.values}
    return {name: value for name, value in values.items() if name != "base_revision"}


def row_form(gm, table, key):
    return form_at(gm, f"{key}/save/", "house_row", table, key)


def change_row(gm, table, key, **changes):
    return gm.do("save_row", table, key, **row_form(gm, table, key) | changes)


def add_row(gm, table, like, **changes):
    return gm.do(
        "add_row", table, **form_at(gm, "new/save/", "new_row", table, like=like) | changes
    )


def rolls_form(gm, key):
    return form_at(gm, f"{key}/save/", "roll_table", key)


def recap_form(gm, **query):
    return form_at(gm, "story/keep/", "recap", **query)


def recap_lines(person, **query):
    lines = person.client.get(person.url("recap_file"), query).text.splitlines()
    return [re.sub(r"\\(.)", r"\1", line[2:]) for line in lines if line.startswith("- ")]


def upload(content, name="table.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def confirm(gm, preview):
    """Press the button under a preview."""
    [form] = [each for each in forms_in(preview.text) if each.action == gm.url("confirm_tables")]
    return gm.post("confirm_tables", change=form.values["change"])
