from typing import Literal

from pydantic_core import to_json

from runtime.conversations.api.messages import JSON, Reply

Code = Literal["off", "invalid", "sign_in", "other_user", "consent", "too_fast", "too_many_chats", "away"]


class Refused(Exception):
    """The page words `code` in the visitor's language. `detail` is for the site's developer."""

    def __init__(self, status: int, code: Code, detail: str, **more: object) -> None:
        super().__init__(detail)
        self.status, self.body = status, {"code": code, "detail": detail, **more}

    @property
    def reply(self) -> Reply:
        wait = {"Retry-After": str(self.body["wait"])} if "wait" in self.body else {}
        return Reply(self.status, JSON | wait, to_json(self.body))


def no_such_chat() -> Refused:
    """The same whether a bot is unpublished or does not exist."""
    return Refused(404, "off", "There is no such chat.")
