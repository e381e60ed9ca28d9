"""Discord's side of a webhook, as its documentation gives it: Execute Webhook, and Rate Limits."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import msgspec
from django.conf import settings

from engine.core.state import Refusal

LONGEST_MESSAGE = 2000
TIMEOUT_SECONDS = 10
LONGEST_WAIT = 24 * 3600
SUPPRESS_EMBEDS = 1 << 2
NEEDS_A_THREAD = 220001
_DISCORD = re.compile(r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com")
_PATH = re.compile(r"/api(?:/v\d{1,2})?/webhooks/(\d{1,25})/([\w-]{1,200})/?", re.ASCII)
_API = "https://discord.com/api/v10/webhooks"


class Verdict(Enum):
    SENT = auto()
    LIMITED = auto()
    UNREACHABLE = auto()
    REFUSED = auto()
    DISOWNED = auto()


class Reply(NamedTuple):
    """Nothing more may be sent for `wait` seconds. `fault` is in our words, never the server's."""

    verdict: Verdict
    fault: str = ""
    wait: float = 0.0


class _Said(msgspec.Struct):
    retry_after: float | None = None
    code: int = 0


def read_address(typed: str) -> str:
    """The address to post to. No refusal repeats it, since it may be very nearly the secret."""
    example = "It starts https://discord.com/api/webhooks/ and has a number and a token."
    try:
        parts = urlsplit(typed.strip("<>\"' "))
        usual_port = {"http": ":80", "https": ":443"}[parts.scheme]
    except (ValueError, KeyError):
        raise Refusal(f"That is not a web address. {example}", "address") from None
    origin = f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
    if origin in settings.WEBHOOK_HOSTS and re.fullmatch(r"[!-~]*", parts.path + parts.query):
        return f"{origin}{parts.path}{'?' if parts.query else ''}{parts.query}"
    if not _DISCORD.fullmatch(origin):
        raise Refusal(
            f"That address is not Discord's, nor one that this site allows. {example}", "address"
        )
    if not (found := _PATH.fullmatch(parts.path)):
        raise Refusal(f"That address is Discord's, but it is not a webhook. {example}", "address")
    thread = parse_qs(parts.query).get("thread_id", [""])[0]
    if not re.fullmatch(r"[0-9]{0,25}", thread):
        raise Refusal("Its thread_id must be the thread's number.", "address")
    return f"{_API}/{found[1]}/{found[2]}{'?thread_id=' if thread else ''}{thread}"


def in_messages(markdown: str) -> list[str]:
    """Divided between lines, or else between words, and never after a backslash that escapes."""
    messages = [""]
    for line in markdown.strip().splitlines():
        for piece in _pieces(line):
            if _length(f"{messages[-1]}\n{piece}") > LONGEST_MESSAGE:
                messages.append("")
            messages[-1] = f"{messages[-1]}\n{piece}" if messages[-1] else piece
    return [each for each in messages if each.strip()]


def _length(text: str) -> int:
    """Discord does not say what a character is, so an emoji counts as two, as in JavaScript."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(line: str) -> Iterator[str]:
    while _length(line) > LONGEST_MESSAGE:
        piece = ""
        for unit in re.finditer(r"\\?.", line):
            if _length(piece + unit[0]) > LONGEST_MESSAGE:
                break
            piece += unit[0]
        words = piece.rpartition(" ")[0]
        piece = words if len(words) > len(piece) / 2 else piece
        yield piece
        # What now starts a message must not start a list.
        line = re.sub(r"^(\d*)([-+.)])", r"\1\\\2", line[len(piece) :].lstrip())
    yield line


def send(address: str, content: str) -> Reply:
    # Imported late: most sites never post.
    import httpx

    try:
        # The host may have withdrawn its origin since it was set.
        url = httpx.URL(read_address(address)).copy_set_param("wait", "true")
    except (Refusal, httpx.InvalidURL):
        return Reply(Verdict.DISOWNED, "This site does not allow the webhook's address any more.")
    try:
        with httpx.stream(
            "POST",
            url,
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
            headers={"User-Agent": f"DiscordBot (weathergage, {version('weathergage')})"},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            # A proxy is for the way out to Discord, and not for a host on the site's own network.
            trust_env=address.startswith(_API),
        ) as response:
            body = b"" if response.is_success else next(response.iter_bytes(4096), b"")
            return _reply(response.status_code, response.headers, body)
    except httpx.HTTPError as error:
        slow = isinstance(error, httpx.TimeoutException)
        return Reply(
            Verdict.UNREACHABLE, f"Discord {'did not answer' if slow else 'could not be reached'}."
        )


def _reply(status: int, headers: Mapping[str, str], body: bytes) -> Reply:
    said = _Said()
    with suppress(ValueError):
        said = msgspec.json.decode(body, type=_Said)
    if 200 <= status < 300:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Reply(Verdict.SENT, wait=_seconds(headers.get("X-RateLimit-Reset-After")) * spent)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _seconds(said.retry_after) or _seconds(headers.get("Retry-After")) or 5
        return Reply(Verdict.LIMITED, "Discord asks for a pause.", wait)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED):
        return Reply(Verdict.DISOWNED, "The webhook has been deleted, or its address is wrong.")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Reply(Verdict.UNREACHABLE, f"Discord has a fault of its own (HTTP {status}).")
    if status < HTTPStatus.BAD_REQUEST:
        return Reply(Verdict.REFUSED, "The address redirects, and redirects are not followed.")
    if said.code == NEEDS_A_THREAD:
        return Reply(
            Verdict.REFUSED, "The channel is a forum: add ?thread_id= and a post's number."
        )
    return Reply(Verdict.REFUSED, f"Discord refused the message (HTTP {status}).")


def _seconds(said: str | float | None) -> float:
    try:
        seconds = float(said or 0)
    except ValueError:
        return 0
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else 0
