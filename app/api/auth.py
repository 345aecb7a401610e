"""Who is calling. An operator's token never works a robot's routes, nor a robot's an operator's."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from backend.messages.access import Role, Token
from backend.messages.errors import Forbidden
from backend.messages.robot import RobotRecord
from backend.service import robots, tokens
from backend.service.core import Service

Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class RobotCaller:
    service: Service  # acting under the robot's name
    robot: RobotRecord


def any_token(request: Request, credentials: Credentials) -> Token:
    token = tokens.holder(_owner(request), credentials.credentials) if credentials else None
    if token is None:
        advice = "Send a valid token as “Authorization: Bearer TOKEN”. `forethought token` makes one."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
    return token


def _operator(request: Request, token: Annotated[Token, Depends(any_token)]) -> Service:
    if token.role is None:
        raise Forbidden("This route takes an operator's token, not a robot's.")
    service = _owner(request).acting_as(token.name, token.role)
    if request.method != "GET":  # the service checks too, but a viewer's body need not even be read
        service.require(Role.OPERATOR)
    return service


def _robot(request: Request, token: Annotated[Token, Depends(any_token)]) -> RobotCaller:
    if token.scene is None:
        raise Forbidden("This route takes a robot's token, not an operator's.")
    service = _owner(request).acting_as(token.name, Role.OPERATOR)
    return RobotCaller(service, robots.get(service, token.scene, token.name))


def _owner(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


OperatorCall = Annotated[Service, Depends(_operator)]
RobotCall = Annotated[RobotCaller, Depends(_robot)]
