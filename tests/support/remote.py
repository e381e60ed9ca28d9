"""Someone using a real server over HTTP, as a browser without scripts would."""

import html
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
from django.db import connection

PASSWORD = "fair winds 1715"


class Remote(httpx.Client):
    def __init__(self, server, **options):
        super().__init__(
            base_url=server.url, follow_redirects=True, timeout=60, trust_env=False, **options
        )

    def open(self, link):
        """Follow a link that a command printed, whichever address it was printed for."""
        page = self.get(urlsplit(link).path)
        return self.submit(page.url.path) if "Sign in as " in page.text else page

    def submit(self, path, headers=None, files=None, **data):
        token = {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")}
        return self.post(path, data=token | data, headers=headers, files=files)

    def command(self, path, **data):
        return self.submit(path, {"HX-Request": "true"}, **data)

    def sign_in(self, name, password=PASSWORD, **how):
        self.get("/signin/")
        return self.submit("/signin/", username=name, password=password, **how)

    def stream_path(self, page):
        return html.unescape(re.search(r'data-stream="([^"]+)"', self.get(page).text)[1])


def links_in(text):
    return re.findall(r"https?://\S+/link/\S+", text)


def first_account(server, name="anne"):
    """Use the link that a new site printed."""
    admin = Remote(server)
    form = admin.open(links_in(server.greeting)[0]).url.path
    admin.submit(form, username=name, password1=PASSWORD, password2=PASSWORD)
    return admin


def seated(server, person):
    remote = Remote(server)
    remote.open(person.link()).raise_for_status()
    remote.get("/signin/")
    return remote


def eventually(holds):
    """Wait for what a server does in its own time."""
    for _ in range(1200):
        if holds():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def in_another_thread(work):
    """On a database connection of its own."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()
