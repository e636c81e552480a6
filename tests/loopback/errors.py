"""Discord's refusals, with their real statuses and codes."""

from enum import Enum


class Refusal(Enum):
    UNAUTHORIZED = 401, 0
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    TOO_MANY_EMOJIS = 400, 30008
    TOO_MANY_COMMANDS = 400, 30032
    ALREADY_ACKNOWLEDGED = 400, 40060
    TOO_MANY_FOLLOW_UPS = 400, 40094
    MISSING_ACCESS = 403, 50001
    NOT_THE_AUTHOR = 403, 50005
    OPENING_DIRECT_MESSAGES_TOO_FAST = 400, 40003
    DIRECT_MESSAGES_CLOSED = 403, 50007
    MISSING_PERMISSIONS = 403, 50013
    WRONG_CHANNEL_TYPE = 400, 50024
    INVALID_WEBHOOK_TOKEN = 401, 50027
    INVALID_FORM_BODY = 400, 50035
    THREAD_ARCHIVED = 400, 50083
    ENTRY_POINT_REMOVED = 400, 50240
    THREAD_LOCKED = 403, 160005
    TOO_MANY_THREADS = 400, 160006
    BLOCKED_BY_AUTOMOD = 400, 200000
    NAME_BLOCKED = 400, 200001
    UPLOADS_BLOCKED = 403, 400001
    SERVER_UNAVAILABLE = 503, 0


class ApiError(Exception):
    def __init__(self, refusal: Refusal, detail: str = "", field: str = "") -> None:
        super().__init__(detail or refusal.name.replace("_", " ").title())
        self.status, self.code = refusal.value
        self.field = field

    def payload(self) -> dict:
        body = {"code": self.code, "message": str(self)}
        if self.field:
            errors = {"_errors": [{"code": "INVALID", "message": "This value is refused."}]}
            for key in reversed(self.field.split(".")):
                errors = {key: errors}
            body["errors"] = errors
        return body


class ViolationError(ApiError):
    """A request that no correct bot sends, whatever happens around it."""

    def __init__(self, detail: str) -> None:
        super().__init__(Refusal.INVALID_FORM_BODY, detail)


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ViolationError(complaint)


def require_length(what: str, value, most: int, least: int = 1) -> None:
    if not least <= len(value or ()) <= most:
        raise ViolationError(f"{what}: {len(value or ())} is not within {least} to {most}")
