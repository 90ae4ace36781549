"""How both of Talkloom's APIs read a request's body and word a refusal."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from runtime.sdk.values import json_object
from runtime.translation import tr
from runtime.translation.libraries import reworded


def explain(errors: Iterable[Mapping[str, Any]], skip: int = 0) -> str:
    return "; ".join(
        f"{'.'.join(map(str, error['loc'][skip:])) or 'body'}: {reworded('pydantic', error['msg'])}" for error in errors
    )


def not_json(error: BaseException) -> str:
    return tr("The body is not a JSON object: {cause}", cause=error)


class _CleanParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return json_object(request.body)


class JsonApi(NinjaAPI):
    """Every refusal is `{"detail": "the cause, as one text"}`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(parser=_CleanParser(), **options)
        for kind in (ValidationError, HttpError, Http404, RequestDataTooBig):
            self.add_exception_handler(kind, self._refuse)

    def _refuse(self, request: HttpRequest, error: Any) -> HttpResponse:
        if isinstance(error, ValidationError):
            status, detail = 422, explain(error.errors, skip=2)
        elif isinstance(error, RequestDataTooBig):
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            status, detail = 413, tr("A request holds at most {limit} bytes.", limit=limit)
        elif isinstance(error, HttpError):
            cause = error.__cause__
            status, detail = error.status_code, not_json(cause) if isinstance(cause, ValueError) else str(error)
        else:
            status, detail = 404, str(error)
        return self.create_response(request, {"detail": detail}, status=status)
