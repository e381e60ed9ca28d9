"""What the benchmark adds to the server that it times."""

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpResponse
from django.urls import path

from weathergage import urls
from weathergage.urls import handler400, handler403, handler404, handler500  # noqa: F401


@login_required
def floor(request):
    return HttpResponse()


def count_queries(get_response):
    def counting(request):
        made = []

        def note(execute, *query):
            made.append(None)
            return execute(*query)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["X-Queries"] = len(made)
        return response

    return counting


urlpatterns = [*urls.urlpatterns, path("floor/", floor)]
