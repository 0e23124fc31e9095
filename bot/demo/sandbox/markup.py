"""Discord's Markdown as HTML. Whatever people type stays text."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TAG = re.compile(r"<(?:([@#][0-9]+)|t:([0-9]{1,12})(?::([tTdDfFR]))?|(/[a-z ]+):[0-9]+)>")
_FENCE = re.compile(r"(?<!\\)```(?:[a-z]*\n)?(.*?)```\n?", re.DOTALL)
# Unlike CommonMark's, Discord's blocks end with their line.
_BLOCKS = {
    "quote": re.compile(r"> (.*)"),
    "small": re.compile(r"-# (.*)"),
    "heading": re.compile(r"#{1,3} (.*)"),
    "subitem": re.compile(r" +[-*] (.*)"),
    "item": re.compile(r"[-*] (.*)"),
    "step": re.compile(r"([0-9]+\. .*)"),
    "line": re.compile(r"(.*)"),
}


def _mention_or_time(state: StateInline, silent: bool) -> bool:
    match = _TAG.match(state.src, state.pos)
    if match is None:
        return False
    if not silent:
        mention, at, style, command = match.groups()
        if command:
            html = f'<code class="mention">{command}</code>'
        elif not mention:
            html = f'<time data-at="{at}" data-style="{style or "f"}"></time>'
        elif (name := state.env["names"].get(mention)) and mention[0] == "#":
            html = f'<button class="mention" data-channel="{mention[1:]}">#{escape(name)}</button>'
        else:
            html = f'<span class="mention">{mention[0]}{escape(name or "No access")}</span>'
        state.push("html_inline", "", 0).content = html
    state.pos = match.end()
    return True


_markdown = MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "strikethrough"])
_markdown.inline.ruler.push("mention_or_time", _mention_or_time)


def inline_html(text: str, names: Mapping[str, str]) -> str:
    """`names` has the people and channels that the reader can see, by `@id` and `#id`."""
    tokens = _markdown.parseInline(text, {"names": names})
    for token in tokens[0].children or []:
        if token.markup == "__":
            token.tag = "u"
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return html


def _line_html(line: str, names: Mapping[str, str]) -> str:
    kind, match = next((kind, match) for kind, pattern in _BLOCKS.items() if (match := pattern.match(line)))
    return f'<p class="{kind}">{inline_html(match[1], names)}</p>'


def to_html(text: str, names: Mapping[str, str]) -> str:
    return "".join(
        f"<pre>{escape(part)}</pre>" if index % 2 else "".join(_line_html(line, names) for line in part.splitlines())
        for index, part in enumerate(_FENCE.split(text))
    )
