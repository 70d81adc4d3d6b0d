"""The routes of the studio's library: names, favourites, stars, search and the bin."""

from asyncio import to_thread

from starlette.requests import Request
from starlette.routing import BaseRoute

from stage_server.app.studio.library.keeping import Deleting, Favouring, Keeper, Naming, Wanted
from stage_server.app.studio.library.search import Search
from stage_server.app.studio.library.stars import BrowserStars, Starring, carry_over, list_stars, set_star
from stage_server.app.studio.studio import Studio
from stage_server.play.model import Frozen
from stage_server.server.api import Api


class _PuttingBack(Frozen):
    """The JSON that a page posts to bring a take back from the bin."""

    entry: str


class _Emptying(Frozen):
    """The JSON that a page posts to empty the bin. It lists what it shows, so that nothing unseen is lost."""

    entries: list[str]


def routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes under `/studio/library`."""
    library = studio.library
    keeper, search = Keeper(library), Search(library)

    async def stars(_: Request | None = None) -> object:
        return {"stars": await to_thread(list_stars, library)}

    async def star(wanted: Starring) -> object:
        await to_thread(set_star, library, wanted)
        return await stars()

    async def carry(offered: BrowserStars) -> object:
        await to_thread(carry_over, library, offered)
        return await stars()

    return [
        api.get("/studio/library", lambda _: to_thread(keeper.index)),
        api.get("/studio/library/search", lambda asked: to_thread(search.find, asked.query_params.get("q", ""))),
        api.post("/studio/library/cards", Wanted, lambda wanted: to_thread(keeper.cards, wanted)),
        api.post("/studio/library/name", Naming, lambda wanted: to_thread(keeper.name, wanted)),
        api.post("/studio/library/favourite", Favouring, lambda wanted: to_thread(keeper.favour, wanted)),
        api.post("/studio/library/delete", Deleting, lambda wanted: to_thread(keeper.delete, wanted)),
        api.post("/studio/library/put-back", _PuttingBack, lambda wanted: to_thread(keeper.put_back, wanted.entry)),
        api.post("/studio/library/empty", _Emptying, lambda wanted: to_thread(keeper.destroy, wanted.entries)),
        api.get("/studio/library/stars", stars),
        api.post("/studio/library/star", Starring, star),
        api.post("/studio/library/carry", BrowserStars, carry),
    ]
