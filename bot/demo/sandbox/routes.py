"""The sandbox's HTTP interface."""

import asyncio
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import esc
from bot.demo.sandbox.guard import own_page_only
from bot.demo.sandbox.markup import inline_html
from bot.demo.sandbox.seats import NotVisible, Sandbox, Seat
from bot.demo.sandbox.showing import image_type
from bot.demo.server import NotPossible

_SANDBOX = web.AppKey("sandbox", Sandbox)
_TURNSTILE = web.AppKey("turnstile", asyncio.Lock)
_STATIC_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_LARGEST_REQUEST = 14 * limits.MIB  # Discord's 10 MiB upload, in Base64
routes = web.RouteTableDef()


class Look(BaseModel):
    revision: str | None = None


class Typed(BaseModel):
    text: str = Field(max_length=8000)
    file: tuple[str, Base64Bytes] | None = None


class Press(BaseModel):
    message: str
    custom_id: str
    value: str | None = None


class Filled(BaseModel):
    values: dict[str, str]


class Skip(BaseModel):
    seconds: int = Field(gt=0, le=2 * 86_400)


def _notice(markdown: str, status: int) -> web.Response:
    return web.json_response({"notice": inline_html(markdown, {})}, status=status)


@web.middleware
async def _one_at_a_time(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The simulated server allows no overlap. Each request finds it at the present time."""
    try:
        await request.read()
        async with request.app[_TURNSTILE]:
            await request.app[_SANDBOX].keep_time()
            return await handler(request)
    except Refusal as refusal:
        return _notice(str(refusal), 400)
    except NotPossible as error:
        return _notice(f"Discord would not allow that. {esc(str(error))}", 400)
    except ValidationError:
        return _notice("That is too long, or is not what the page sends.", 400)
    except web.HTTPRequestEntityTooLarge:
        return _notice("Discord takes files of up to 10 MiB.", 413)
    except NotVisible:
        return _notice("That is not there, or this person cannot see it.", 404)
    except TimeoutError:
        return _notice("The bot is still at work. Its answer will appear here.", 504)


def _seat(request: web.Request) -> Seat:
    return request.app[_SANDBOX].seat(request.match_info["person"], request.match_info["channel"])


@routes.get("/")
@routes.get(r"/{name:[a-z]+\.(?:css|js|svg)}")
async def _static(request: web.Request) -> web.Response:
    # Types are not guessed, because some Windows machines call a script plain text.
    name = request.match_info.get("name", "index.html")
    resource = files("bot.demo.sandbox") / "static" / name
    if not resource.is_file():
        raise web.HTTPNotFound
    return web.Response(body=resource.read_bytes(), content_type=_STATIC_TYPES[name.split(".")[1]], charset="utf-8")


@routes.post("/as/{person}/{channel}/look")
async def _look(request: web.Request) -> web.Response:
    return web.json_response(_seat(request).look(Look.model_validate_json(await request.read()).revision))


@routes.post("/as/{person}/{channel}/suggest")
async def _suggest(request: web.Request) -> web.Response:
    return web.json_response(await _seat(request).suggest(Typed.model_validate_json(await request.read()).text))


@routes.post("/as/{person}/{channel}/send")
async def _send(request: web.Request) -> web.Response:
    typed = Typed.model_validate_json(await request.read())
    return web.json_response(await _seat(request).send(typed.text, typed.file))


@routes.post("/as/{person}/{channel}/press")
async def _press(request: web.Request) -> web.Response:
    press = Press.model_validate_json(await request.read())
    return web.json_response(await _seat(request).press(press.message, press.custom_id, press.value))


@routes.post("/as/{person}/{channel}/submit")
async def _submit(request: web.Request) -> web.Response:
    await _seat(request).submit(Filled.model_validate_json(await request.read()).values)
    return web.json_response({})


@routes.get("/as/{person}/{channel}/files/{message}/{name}")
async def _file(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    data = _seat(request).message(request.match_info["message"]).files.get(name)
    if data is None:
        raise NotVisible
    return web.Response(body=data, content_type=image_type(name) or "application/octet-stream")


@routes.post("/skip")
async def _skip(request: web.Request) -> web.Response:
    sandbox = request.app[_SANDBOX]
    sandbox.skipped += Skip.model_validate_json(await request.read()).seconds
    await sandbox.keep_time()
    return web.json_response({})


def application(sandbox: Sandbox) -> web.Application:
    app = web.Application(middlewares=[own_page_only, _one_at_a_time], client_max_size=_LARGEST_REQUEST)
    app[_SANDBOX], app[_TURNSTILE] = sandbox, asyncio.Lock()
    app.add_routes(routes)
    return app
