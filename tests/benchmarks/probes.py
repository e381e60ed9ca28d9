"""What the benchmark adds to the server that it times."""

import random

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpResponse
from django.urls import path

from engine.actions import runner
from weathergage import urls
from weathergage.urls import handler400, handler403, handler404, handler500  # noqa: F401


@login_required
def floor(request):
    return HttpResponse()


def seed_dice(get_response):
    """So that an action falls the same way on each size of campaign."""

    def seeded(request):
        if seed := request.headers.get("X-Seed"):
            runner.chance = random.Random(seed).random
        return get_response(request)

    return seeded


def count_queries(get_response):
    def counting(request):
        made = []

        def note(execute, sql, *more):
            if not sql.startswith(("BEGIN", "ROLLBACK")):
                made.append(None)
            return execute(sql, *more)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["X-Queries"] = len(made)
        return response

    return counting


urlpatterns = [*urls.urlpatterns, path("floor/", floor)]
