"""Keeps other web pages from reading or driving the sandbox through the user's browser."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

# Any other name is someone else's, even if it resolves to this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    own_origin = f"http://{host}"
    # Browsers name the origin of every POST, and only a POST changes anything.
    origin = request.headers.get("Origin", own_origin if request.method == "GET" else None)
    if not _OWN_HOST.fullmatch(host) or origin != own_origin:
        raise web.HTTPForbidden(text="The sandbox answers only its own page, at 127.0.0.1.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
