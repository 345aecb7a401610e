"""`GET /health`, for load balancers and supervisors. It needs no sign-in, so it tells nothing of the data."""

import logging

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from backend.messages.errors import StorageError
from backend.service.core import Service

log = logging.getLogger(__name__)


def route(service: Service) -> Route:
    def health(_request: Request) -> JSONResponse:
        headers = {"Cache-Control": "no-store"}
        try:
            service.database.check()
        except StorageError as error:
            log.error("Unhealthy: %s", error)
            return JSONResponse({"status": "the database cannot be used"}, 503, headers)
        return JSONResponse({"status": "ok"}, 200, headers)

    return Route("/health", health)
