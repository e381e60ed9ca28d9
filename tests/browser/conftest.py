import pytest

from campaigns import links
from campaigns.models import Link


@pytest.fixture
def open_admin(server, open_browser, admin_user):
    def open_admin(path="/admin/", **options):
        link = links.issue(Link.Kind.ACCOUNT, user=admin_user)
        page = open_browser(server.url + links.path_of(link), **options)
        page.get_by_role("button", name="Sign in as").click()
        page.wait_for_url("**/password/")
        page.goto(server.url + path)
        return page

    return open_admin
