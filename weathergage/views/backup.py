"""Exporting, importing, deleting and bringing back a campaign."""

import tempfile
from http import HTTPStatus
from pathlib import Path

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.viewer import Viewer
from campaigns.views.accounts import form_page
from engine import workers
from engine.actions.runner import Done
from engine.core.state import Refusal
from engine.http import error_page, render, to_signin
from engine.screens import Go, Screen, command, page
from engine.viewer import For
from weathergage.backup import archive, deleting, exporting, jobs
from weathergage.forms import ImportForm


@page(For.GM)
def export_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        exporting.export_campaign(viewer.campaign, file)
    except Refusal as refusal:
        file.close()
        return error_page(request, HTTPStatus.CONFLICT, "Too large to export", str(refusal))
    file.seek(0)
    name = f"{slugify(viewer.campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}"
    response = FileResponse(file, as_attachment=True, filename=name + archive.SUFFIX)
    response.block_size = archive.MB
    return response


@never_cache
@form_page
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if request.method != "POST":
        return render(request, "weathergage/backup/import.html", {})
    form = ImportForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise Refusal(str(form.errors["file"][0]))
        pk, notices = _import(form.cleaned_data["file"], request.user)
    except Refusal as refusal:
        context = {"fault": str(refusal)}
        return render(
            request, "weathergage/backup/import.html", context, HTTPStatus.UNPROCESSABLE_ENTITY
        )
    # Shown after a redirect, so that a reload cannot import it again.
    request.session["imported"] = [pk, notices[:20]]
    return redirect("imported", pk)


def _import(upload: "UploadedFile[bytes]", user: User) -> tuple[int, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as copy:
            copy.writelines(upload.chunks())
        if not transaction.get_autocommit():
            # A worker could not see what this transaction has written, or get past its lock.
            return jobs.import_file(path, user.pk)
        return workers.run_disposable(jobs.import_file, path, user.pk)


@page(For.GM)
def imported(request: HttpRequest, viewer: Viewer) -> Screen:
    pk, notices = request.session.get("imported", (None, []))
    return Screen(
        "weathergage/backup/imported.html", {"tables": notices if pk == viewer.campaign.pk else []}
    )


@command(For.GM)
def delete_campaign(request: HttpRequest, viewer: Viewer) -> Go:
    deleting.delete(viewer)
    told = f"{viewer.campaign.name} is deleted. For 30 days, it can be brought back from this page."
    return Go("/", Done(notices=[told]))


@never_cache
@require_POST
def bring_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not access.is_signed_in(request):
        return to_signin(request)
    seat = access.memberships(request).filter(campaign_id=campaign_id, is_gm=True).first()
    if seat is None:
        raise Http404
    deleting.bring_back(seat.campaign)
    messages.info(request, f"{seat.campaign.name} is back.")
    return redirect("campaign", campaign_id)
