"""The card "Local model". Each call answers with the whole status."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import Field

from flows_editor import local_model
from flows_editor.api.schemas import Schema
from runtime.extras import install_command
from runtime.local_model import hub
from runtime.local_model.host import Host
from runtime.local_model.problems import Problem, disk_failures_as_problems
from runtime.local_model.supervisor import Phase
from runtime.local_model.transfers import Progress
from talkloom.teams.audit import record
from talkloom.teams.guards import Needs

router = Router(tags=["local model"], auth=Needs("administrator"))
BYTES = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


class LocalFile(Schema):
    name: str
    size: int | None
    """None if the chosen file is gone."""


class RecommendedModel(LocalFile):
    size: int
    title: str
    licence: str


class LocalModelStatus(Schema):
    unavailable: str | None
    """Why this installation can run none."""
    install_command: str | None
    """Set while llama.cpp is missing."""
    folder: str
    files: list[LocalFile]
    recommended: RecommendedModel
    chosen: str | None
    """The file that `phase` is about."""
    phase: Phase
    problem: str | None
    """Why the model failed, or was last restarted."""
    log: str
    connected: bool
    transfer: Progress | None
    transfer_problem: str | None


class LocalDownload(Schema):
    source: str | None = Field(default=None, max_length=2000)
    """`owner/repository/file.gguf`, or an address on the hub. Default: the recommended model."""


class LocalUpload(Schema):
    name: str = Field(max_length=1000)
    size: int = Field(ge=0, lt=2**53)
    modified: int


class LocalFileName(Schema):
    name: str = Field(max_length=1000)


@router.get("/local-model", response=LocalModelStatus)
def read_local_model(request: HttpRequest) -> LocalModelStatus:
    host = local_model.host()
    transfer = host.transfers.progress()  # first: what has arrived by now shows below
    state, choice = host.supervisor.state, host.choice
    sizes = {choice.file: None} if choice else {}
    return LocalModelStatus(
        unavailable=local_model.why_unavailable(),
        install_command=install_command("local"),
        folder=str(host.folder.path),
        files=[LocalFile(name=name, size=size) for name, size in sorted((sizes | host.folder.sizes()).items())],
        recommended=RecommendedModel(
            name=hub.RECOMMENDED.name,
            size=hub.RECOMMENDED.size,
            title=hub.RECOMMENDED_TITLE,
            licence=hub.RECOMMENDED_LICENCE,
        ),
        chosen=choice.file if choice else None,
        phase=state.phase,
        problem=_worded(state.problem),
        log=state.log,
        connected=local_model.own_connection() is not None,
        transfer=transfer,
        transfer_problem=_worded(host.transfers.problem),
    )


@router.post("/local-model/download", response=LocalModelStatus)
def download_local_model(request: HttpRequest, sent: LocalDownload) -> LocalModelStatus:
    """The model starts when it has arrived."""
    with _changing() as host:
        local_model.check_name_is_free()
        host.check_is_installed()
        host.transfers.download(source := hub.RECOMMENDED if sent.source is None else hub.parse(sent.source))
    record(request.user.get_username(), "local_model.downloaded", subject=source.name)
    return read_local_model(request)


@router.post("/local-model/download/resume", response=LocalModelStatus)
def resume_local_download(request: HttpRequest) -> LocalModelStatus:
    with _changing() as host:
        host.check_is_installed()
        host.transfers.resume_download()
    return read_local_model(request)


@router.post("/local-model/upload", response=LocalModelStatus)
def begin_local_upload(request: HttpRequest, sent: LocalUpload) -> LocalModelStatus:
    """A file comes in pieces, since the server holds each request whole. The next begins at `transfer.received`."""
    with _changing() as host:
        local_model.check_name_is_free()
        host.transfers.begin_upload(sent.name, sent.size, sent.modified)
    record(request.user.get_username(), "local_model.uploaded", subject=sent.name)
    return read_local_model(request)


@router.put("/local-model/upload/{transfer}", response=LocalModelStatus, openapi_extra=BYTES)
def add_to_local_upload(request: HttpRequest, transfer: str, offset: int) -> LocalModelStatus:
    with _changing() as host:
        host.transfers.add_piece(transfer, offset, request.body)
    return read_local_model(request)


@router.delete("/local-model/transfer", response=LocalModelStatus)
def cancel_local_transfer(request: HttpRequest) -> LocalModelStatus:
    with _changing() as host:
        host.transfers.cancel()
    return read_local_model(request)


@router.post("/local-model/start", response=LocalModelStatus)
def start_local_model(request: HttpRequest, sent: LocalFileName) -> LocalModelStatus:
    with _changing() as host:
        local_model.check_name_is_free()
        host.start(sent.name)
    record(request.user.get_username(), "local_model.started", subject=sent.name)
    return read_local_model(request)


@router.post("/local-model/stop", response=LocalModelStatus)
def stop_local_model(request: HttpRequest) -> LocalModelStatus:
    with _changing():
        local_model.stop()
    record(request.user.get_username(), "local_model.stopped")
    return read_local_model(request)


@router.post("/local-model/delete", response=LocalModelStatus)
def delete_local_model(request: HttpRequest, sent: LocalFileName) -> LocalModelStatus:
    with _changing():
        local_model.delete(sent.name)
    record(request.user.get_username(), "local_model.deleted", subject=sent.name)
    return read_local_model(request)


@contextmanager
def _changing() -> Iterator[Host]:
    if cause := local_model.why_unavailable():
        raise HttpError(422, cause)
    try:
        with disk_failures_as_problems():
            local_model.host().claim()
            local_model.host().transfers.forget_problem()  # the author has moved on
            yield local_model.host()
    except Problem as problem:
        raise HttpError(422, str(problem)) from None


def _worded(problem: Problem | None) -> str | None:
    return str(problem) if problem else None
