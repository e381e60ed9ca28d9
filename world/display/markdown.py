"""Notes as HTML. People's own HTML stays text, and no picture is fetched from anywhere."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LONGEST_LINK = 200
MAX_CELLS = 4000
# A note sits under its card's own headings.
TOP_HEADING = 3


def as_html(text: str, address_of: Callable[[str], str | None]) -> Markup:
    """`[[Havana]]`, or `[[Havana|the capital]]`, is a link if the reader knows of such a thing."""
    if not text:
        return Markup()
    # Short rows are filled out with empty cells, so a small text could make a huge table.
    lines = text.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    parser, env = _parser(tables=cells <= MAX_CELLS), {"address_of": address_of}
    tokens, levels = parser.parse(text, env), list[str]()
    for token in tokens:
        if token.type == "heading_open":
            levels = [*(each for each in levels if each < token.tag), token.tag]
        if token.type.startswith("heading_"):
            token.tag = f"h{min(TOP_HEADING + len(levels) - 1, 6)}"
    return Markup(parser.renderer.render(tokens, parser.options, env))


@cache
def _parser(*, tables: bool) -> "MarkdownIt":
    # Imported late: most pages show no note.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default", {"breaks": True}).disable(
        "image" if tables else ["image", "table"]
    )
    parser.inline.ruler.before("link", "name_link", _read_link)
    parser.add_render_rule("name_link", _write_link)
    # A cell's alignment would be an inline style, which the page's policy forbids.
    for cell in ("th", "td"):
        parser.add_render_rule(f"{cell}_open", lambda _, tokens, at, *__: f"<{tokens[at].tag}>")
    return parser


def _read_link(state: "StateInline", silent: bool) -> bool:
    start = state.pos
    if not state.src.startswith("[[", start):
        return False
    end = state.src.find("]]", start, min(start + LONGEST_LINK, state.posMax))
    if end <= start + 2:
        return False
    if not silent:
        state.push("name_link", "", 0).content = state.src[start + 2 : end]
    state.pos = end + 2
    return True


def _write_link(_: object, tokens: "Sequence[Token]", at: int, __: object, env: Any) -> str:
    name, _, words = tokens[at].content.partition("|")
    shown = escape(words.strip() or name.strip())
    address = env["address_of"](name)
    return f'<a href="{escape(address)}" data-swaps>{shown}</a>' if address else str(shown)
