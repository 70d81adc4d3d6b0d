"""The routes of the studio's takes."""

from starlette.routing import BaseRoute

from stage_server.app.studio.studio import Studio
from stage_server.live.host import TakeHost
from stage_server.server.api import Api


def routes(studio: Studio, api: Api, host: TakeHost) -> list[BaseRoute]:
    """The routes under `/studio/takes`."""
    return []
