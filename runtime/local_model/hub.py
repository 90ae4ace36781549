"""Model files on the Hugging Face Hub.

The hub's own download cannot be cancelled, and starts again after an interruption. So this takes the address, the
token and the HTTP client from it, and reads the stream itself.
"""

import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from runtime.local_model.problems import Problem
from runtime.translation import tr

if TYPE_CHECKING:
    from huggingface_hub.errors import HfHubHTTPError

ANSWER_SECONDS, SILENCE_SECONDS = 5, 30


@dataclass(frozen=True)
class HubFile:
    repository: str
    path: str
    revision: str | None = None
    size: int = 0
    sha256: str | None = None

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def url(self) -> str:
        from huggingface_hub import hf_hub_url

        return hf_hub_url(self.repository, self.path, revision=self.revision)


# It calls tools, speaks German, and has no thinking mode to wait for.
RECOMMENDED = HubFile(
    "unsloth/Qwen3-4B-Instruct-2507-GGUF",
    "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
    revision="a06e946bb6b655725eafa393f4a9745d460374c9",
    size=2_497_281_120,
)
RECOMMENDED_TITLE, RECOMMENDED_LICENCE = "Qwen3 4B Instruct", "Apache 2.0"


class Interrupted(Problem):
    """Another try may succeed."""


def parse(typed: str) -> HubFile:
    """`owner/repository/file.gguf`, or the file's address. Only its path is used: requests go to the hub alone."""
    from huggingface_hub import constants, parse_hf_uri

    text = typed.strip()
    is_address = "://" in text or text.startswith(("/", "huggingface.co/", "hf.co/"))
    try:
        uri = parse_hf_uri(text if is_address else f"hf://{text}", constants.ENDPOINT)
    except ValueError:
        uri = None
    if not (uri and uri.type == "model" and text.isprintable() and ".." not in uri.path_in_repo.split("/")):
        raise Problem(lambda: tr("Name a file as owner/repository/file.gguf, or paste its address on Hugging Face."))
    if not uri.path_in_repo:
        raise Problem(lambda: tr("That is a whole repository. Add the name of one of its .gguf files."))
    return HubFile(uri.id, uri.path_in_repo, uri.revision)


def look_up(file: HubFile) -> HubFile:
    """With its size and checksum, and held to one commit, so that a resumed download continues the same file."""
    from huggingface_hub import get_hf_file_metadata

    with _explaining_failures(file):
        found = get_hf_file_metadata(file.url, timeout=ANSWER_SECONDS)
    if not (found.size and found.commit_hash):
        raise Problem(lambda: tr("The answer did not come from a model hub. Check HF_ENDPOINT and any proxy."))
    sha256 = found.etag if re.fullmatch("[0-9a-f]{64}", found.etag or "") else None
    return replace(file, revision=found.commit_hash, size=found.size, sha256=sha256)


def read(file: HubFile, offset: int) -> Generator[bytes, None, None]:
    from huggingface_hub import get_session, hf_raise_for_status
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    with _explaining_failures(file):
        headers = build_hf_headers() | {"Range": f"bytes={offset}-", "Accept-Encoding": "identity"}
        with get_session().stream("GET", file.url, headers=headers, timeout=SILENCE_SECONDS) as response:
            hf_raise_for_status(response)
            known = 0 if response.status_code == 206 else offset  # some proxies ignore the range
            for data in response.iter_bytes():
                yield data[known:]
                known = max(0, known - len(data))


@contextmanager
def _explaining_failures(file: HubFile) -> Iterator[None]:
    import httpx2
    from huggingface_hub import errors

    try:
        yield
    except errors.HfHubHTTPError as error:
        raise _refusal(file, error) from None
    except (httpx2.HTTPError, errors.OfflineModeIsEnabled) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise Interrupted(
            lambda: tr(
                "The model hub cannot be reached ({cause}). Check the network, or use a file that you have.",
                cause=cause,
            )
        ) from None


def _refusal(file: HubFile, error: "HfHubHTTPError") -> Problem:
    from huggingface_hub import errors

    repository, status = file.repository, error.response.status_code
    if isinstance(error, errors.GatedRepoError):
        return Problem(
            lambda: tr(
                "{repository} is gated. Accept its terms on the hub, and start Talkloom with HF_TOKEN set.",
                repository=repository,
            )
        )
    if isinstance(error, errors.RepositoryNotFoundError):
        return Problem(
            lambda: tr("The hub has no repository {repository}. A private one needs HF_TOKEN.", repository=repository)
        )
    if status == 404:
        return Problem(lambda: tr("{repository} has no file {path}.", repository=repository, path=file.path))
    kind = Interrupted if status >= 500 or status == 429 else Problem
    return kind(lambda: tr("The model hub answered {status} for {name}.", status=status, name=file.name))
