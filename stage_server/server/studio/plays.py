"""The routes of the studio's plays."""

from starlette.routing import BaseRoute

from stage_server.app.studio.studio import Studio
from stage_server.server.api import Api


def routes(studio: Studio, api: Api) -> list[BaseRoute]:
    """The routes under `/studio/plays`."""
    return []
