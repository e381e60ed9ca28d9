"""Using the admin and the `tables` command as an admin would."""

import html
import io
import re
from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from tables.models import RollResultRow
from tables.models.kinds import ROW_KINDS
from tables.spreadsheets.editable import find_table
from tables.spreadsheets.importing import apply_import, plan_import
from tables.spreadsheets.sheets import read_sheet


def address(model, view="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def everything():
    models = [*(kind.model for kind in ROW_KINDS.values()), RollResultRow]
    return [list(model.objects.values()) for model in models]


def take_in(key, content, name="table.csv"):
    table = find_table(key)
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    plan = plan_import(table, read_sheet(file, name, list(table.columns)))
    apply_import(plan)
    return plan.result


def command(*arguments):
    printed = io.StringIO()
    call_command("tables", *map(str, arguments), stdout=printed, stderr=printed)
    return printed.getvalue()


def opened(client, url):
    """What the form at this address would send if nothing were touched."""
    context = client.get(url).context
    form = context["adminform"].form
    values = {field.html_name: field.value() for field in form}
    for row in form.grid() if "grid" in context else ():
        values |= {f"{row.key}-{name}": cell for name, cell in row.cells.items()}
    return {name: v for name, v in values.items() if v is not None and v is not False}


def save(client, row, **changes):
    """Change a row in the admin. Returns the errors shown, by field."""
    url = address(type(row), "change", row.pk)
    return errors(client.post(url, opened(client, url) | changes))


def errors(response):
    if response.status_code == 302:
        return {}
    found = dict(response.context["adminform"].form.errors)
    shown = {name: " ".join(messages) for name, messages in found.items() if messages}
    assert shown
    assert all(text[:25] in html.unescape(response.text) for text in shown.values())
    return shown


def upload(client, url, content, name="table.csv"):
    return client.post(url, {"file": SimpleUploadedFile(name, content.encode())})


def confirm(client, preview):
    """Press the button under a preview."""
    action = re.search(r'action="([^"]*)"\s+class="sheet"', preview.text)[1]
    url = urljoin(preview.request["PATH_INFO"], action)
    return client.post(url, {"sheet": preview.context["sheet"]}, follow=True)
