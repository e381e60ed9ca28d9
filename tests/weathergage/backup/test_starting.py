"""From installing to Ctrl-C."""

import re
import socket
import subprocess
import sys
import sysconfig
import venv
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.remote import PASSWORD, Remote, first_account, links_in, seated
from tests.support.server import ROOT


def open_streams(stack, server, path, many):
    for _ in range(many):
        stream = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        stream.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        heard = b""
        while b"data: " not in heard:
            heard += (more := stream.recv(1000))
            assert more, heard


def test_a_wheel_serves_from_any_folder(make_site, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    home = tmp_path / "installed"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install"]
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*pip, "--no-index", "--no-deps", wheel], check=True, capture_output=True)
    # The libraries are borrowed from this environment, without its path to the clone.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    site = make_site(command=[home / "bin/weathergage"], cwd=tmp_path, PYTHONPATH="").start()
    admin = first_account(site)
    assets = re.findall(r'"(/static/[^"]+)"', admin.get("/").text)
    assert len(assets) > 5 and {admin.get(each).status_code for each in assets} == {200}
    assert "Sloop" in admin.get("/admin/shipyard/hullrow/").text
    assert "Sloop" in admin.get("/rules/").text + admin.get("/rules/hulls/").text
    assert str(home) in site.say("shell", "-c", "import shipyard; print(shipyard.__file__)")


@pytest.mark.cold
def test_the_first_run_makes_a_private_folder_and_a_link_that_works_once(new_site):
    [link] = links_in(new_site.start().greeting)
    assert new_site.folder.stat().st_mode & 0o077 == 0
    assert len((new_site.folder / "secret_key").read_text()) >= 50
    stranger = Remote(new_site)
    assert stranger.get("/healthz").text == "ok\n"
    assert "Page not found" in stranger.get("/nowhere/").text
    assert stranger.get("/").url.path == "/signin/"

    admin = first_account(new_site)
    assert admin.get("/admin/").url.path == "/admin/"
    assert stranger.open(link).status_code == 404
    new_site.stop()
    assert links_in(new_site.start().greeting) == []
    assert admin.get("/").url.path == "/"
    assert link.split("/")[-2] not in new_site.log


def test_signin_prints_a_link_that_replaces_a_lost_password_once(new_site):
    first_account(new_site.start(), "anne")
    assert "Accounts: anne." in new_site.refusal("signin", "mary")
    [link] = links_in(new_site.say("signin", "Anne"))
    assert link.startswith(new_site.url)
    anne, new = Remote(new_site), "a following sea"
    assert anne.open(link).url.path == "/password/"
    anne.submit("/password/", new_password1=new, new_password2=new)
    assert Remote(new_site).open(link).status_code == 404
    assert Remote(new_site).sign_in("anne", PASSWORD).url.path == "/signin/"
    assert Remote(new_site).sign_in("anne", new).url.path == "/"


@pytest.mark.cold
def test_servers_that_start_together_agree_on_one_site(make_site):
    one = make_site()
    shared = {k: v for k, v in one.environment.items() if k.startswith(("WEATHERG", "DATABASE_"))}
    servers = [one, *(make_site(sqlite=True, **shared) for _ in range(2))]
    for server in servers:
        server.launch()
    for server in servers:
        server.wait()
    admin = first_account(one)
    for server in servers:
        assert Remote(server, cookies=admin.cookies).get("/admin/").url.path == "/admin/"
        assert server.log == ""


@pytest.mark.cold
def test_ctrl_c_stops_the_server_with_screens_open(server, gm):
    with ExitStack() as stack:
        open_streams(stack, server, seated(server, gm).stream_path(gm.url("campaign")), 20)
        server.stop()
    # The server would log any stream that it had to wait for and then cut.
    assert server.process.returncode == 0 and server.log == ""


@pytest.mark.skipif(sys.platform != "linux", reason="Counts threads in /proc.")
def test_threads_stay_flat_as_streams_open(server, gm):
    path = seated(server, gm).stream_path(gm.url("campaign"))
    threads = Path(f"/proc/{server.process.pid}/task")
    with ExitStack() as stack:
        open_streams(stack, server, path, 1)
        with_one = len(list(threads.iterdir()))
        open_streams(stack, server, path, 200)
        assert len(list(threads.iterdir())) <= with_one


def test_only_with_lan_does_the_site_answer_to_this_machines_name(new_site):
    def status(host):
        return Remote(new_site).get("/signin/", headers={"Host": host}).status_code

    name = socket.gethostname().lower().removesuffix(".local") + ".local"
    new_site.start()
    assert (status("localhost"), status(name)) == (200, 400)
    new_site.stop()
    addresses = re.findall(r"On this network: http://(\S+)/ ", new_site.start("--lan").greeting)
    assert {status(host) for host in (name, *addresses)} == {200}
    assert status("elsewhere.example") == 400
    assert "Traceback" not in new_site.log


def test_the_first_account_is_made_where_every_later_start_opens(new_site):
    [link] = links_in(new_site.start("--lan").greeting)[:1]
    assert link.startswith(new_site.url)


def test_a_port_in_use_is_named(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot serve on port {port}" in new_site.refusal("serve", "--port", port)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WEATHERGAGE_DATA_DIR", __file__),
        ("WEATHERGAGE_SECRET_KEY", "hunter2"),
        ("WEATHERGAGE_DEBUG", "maybe"),
        ("WEATHERGAGE_URL", "ships.example.org"),
        ("WEATHERGAGE_URL", "https://example.org/ships"),
        ("TZ", "America/Chicgo"),
        ("TZ", "America"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://anne:hunter2@127.0.0.1/ships"),
        ("DATABASE_URL", "postgres://anne:hunter2@127.0.0.1:port/ships"),
    ],
)
def test_a_bad_setting_stops_the_start_with_a_sentence(make_site, name, value):
    said = make_site(sqlite=True, **{name: value}).refusal("serve", "--port", 0)
    assert said.startswith(name) and "hunter2" not in said


def test_a_database_that_does_not_answer_stops_the_start_with_a_sentence(make_site):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://anne:hunter2@127.0.0.1:{silent.getsockname()[1]}/ships"
        said = make_site(sqlite=True, DATABASE_URL=url).refusal("serve", "--port", 0)
    assert "DATABASE_URL" in said and "hunter2" not in said
