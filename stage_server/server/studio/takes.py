"""The routes of the studio's takes, and of the key that pays for them."""

import asyncio

from starlette.requests import Request
from starlette.routing import BaseRoute

from stage_server.app.studio.studio import Studio
from stage_server.app.studio.takes.choices import TakeChoices, play_titles
from stage_server.app.studio.takes.key import Forgetting, PastedKey, accept_key, acting_models, forget_key, key_status
from stage_server.app.studio.takes.outline import estimate_take, outline_take
from stage_server.app.studio.takes.recorder import Recorder, StartRequest
from stage_server.live.host import TakeHost
from stage_server.server.api import Api


def routes(studio: Studio, api: Api, host: TakeHost) -> list[BaseRoute]:
    """The routes under `/studio/takes` and `/studio/key`."""
    recorder = Recorder(studio, host)

    async def plays(_: Request) -> object:
        return {"plays": await asyncio.to_thread(play_titles, studio)}

    async def outline(choices: TakeChoices) -> object:
        return await asyncio.to_thread(outline_take, studio, choices)

    async def estimate(choices: TakeChoices) -> object:
        return await asyncio.to_thread(estimate_take, studio, choices)

    async def start(wanted: StartRequest) -> object:
        return (await recorder.start(wanted)).as_json()

    return [
        api.get("/studio/takes/plays", plays),
        api.post("/studio/takes/outline", TakeChoices, outline),
        api.post("/studio/takes/estimate", TakeChoices, estimate),
        api.post("/studio/takes/start", StartRequest, start),
        *_key_routes(studio, api),
    ]


def _key_routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes that tell of the key, take one and forget it, and that list the models that it can pay for."""
    one_at_a_time = asyncio.Lock()

    async def status(_: Request | None = None) -> object:
        return await asyncio.to_thread(key_status, studio.options.cast)

    async def accept(pasted: PastedKey) -> object:
        async with one_at_a_time:
            await asyncio.to_thread(accept_key, pasted)
        return await status()

    async def forget(wanted: Forgetting) -> object:
        async with one_at_a_time:
            await asyncio.to_thread(forget_key, wanted)
        return await status()

    async def models(_: Request) -> object:
        return {"models": await asyncio.to_thread(acting_models)}

    return [
        api.get("/studio/key", status),
        api.post("/studio/key", PastedKey, accept),
        api.post("/studio/key/forget", Forgetting, forget),
        api.get("/studio/key/models", models),
    ]
