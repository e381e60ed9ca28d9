import socket
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError

from campaigns import links
from campaigns.models import Link
from weathergage import server, startup
from weathergage.backup import housekeeping, locks
from weathergage.network import Network, local_network
from weathergage.story import posting

MAX_WORKERS = 32


class Command(startup.SiteCommand):
    help = "Prepare the data folder and serve Weather Gage. WEATHERGAGE_DATA_DIR names the folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=startup.DEFAULT_PORT, metavar="N")
        parser.add_argument("--lan", action="store_true", help="let other devices connect")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="processes that share the port"
        )

    def handle(self, *args: str, port: int, lan: bool, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
        listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
        with locks.serving():
            self._serve(listener, lan, workers, options["no_browser"])

    def _serve(self, listener: socket.socket, lan: bool, workers: int, no_browser: bool) -> None:
        port = listener.getsockname()[1]
        startup.prepare()
        here = f"http://127.0.0.1:{port}"
        startup.remember_address(here)
        report = [f"Weather Gage is at {here}/ and keeps its data in {settings.DATA_DIR}"]
        # A browser signs in to one address, so the page that opens here keeps to the same one.
        own_address = settings.PUBLIC_URL or here
        first_page = f"{own_address}/"
        if settings.PUBLIC_URL:
            report.append(f"Players reach it at {first_page}")
        network = local_network(port) if lan else Network()
        network.apply()
        report += [f"On this network: {origin}/ ({name})" for origin, name in network.origins]
        if not User.objects.filter(is_superuser=True).exists():
            # Servers that start together all print the same link.
            with locks.exclusive("starting"):
                path = links.path_of(links.standing(Link.Kind.FIRST_ACCOUNT))
            first_page = own_address + path
            report.append(f"Make the first account with this one-time link: {first_page}")
            if settings.PUBLIC_URL not in ("", own_address):
                report.append(f"Or, from another device: {settings.PUBLIC_URL}{path}")

        def announce() -> None:
            self.stdout.write("\n".join([*report, "Ctrl-C stops it."]))
            self.stdout.flush()
            # Only here, and not in each worker.
            for job in (housekeeping.run_hourly, posting.run_forever):
                threading.Thread(target=job, daemon=True).start()
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

        server.serve(listener, network, workers, announce)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot serve on port {port} ({error}). Choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
