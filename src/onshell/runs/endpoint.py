"""Where a model is asked, and with what settings."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import SplitResult, urlsplit

from onshell.errors import OnshellError
from onshell.runs.records import Json, Reply
from onshell.runs.secrets import Secrets

OPENAI_URL = "https://api.openai.com/v1"
_OURS_TO_SET = ("model", "messages", "stream", "n")


@dataclass(frozen=True, repr=False)
class Endpoint:
    """An OpenAI-compatible server. `sampling` holds only what the user gave."""

    url: str
    key: str = ""
    sampling: Json = field(default_factory=dict)
    extra_body: Json = field(default_factory=dict)
    retries: int = 5
    timeout: float = 7200
    prices: tuple[float, float] | None = None
    """Of a million tokens read, and written."""

    def __post_init__(self) -> None:
        if not _is_address(self.url):
            raise OnshellError("the base URL must look like http://localhost:8000/v1")
        if not (self.key.isascii() and self.key.isprintable()):
            raise OnshellError("OPENAI_API_KEY has a character that no key has; copy it again")
        for name in self.extra_body:
            if name in _OURS_TO_SET or name in self.sampling:
                raise OnshellError(f"--extra-body cannot set {name!r}, which the command sets")

    def cost(self, reply: Reply) -> float | None:
        """By the user's prices, or else as the provider says."""
        if self.prices is None or not reply.tokens:
            return reply.cost
        read, written = self.prices
        return (read * (reply.prompt_tokens or 0) + written * (reply.completion_tokens or 0)) / 1e6

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.key, self.url, self.extra_body)

    @property
    def parts(self) -> SplitResult:
        """People often give the whole route in place of the base."""
        parts = urlsplit(self.url)
        return parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions"))

    @property
    def address(self) -> str:
        """The URL as it may be shown."""
        host = self.parts.netloc.rpartition("@")[2]
        return f"{self.parts.scheme}://{host}{self.secrets.out_of_reply(self.parts.path)}"

    @property
    def settings(self) -> Json:
        """What shapes a reply, as it may be saved."""
        extra = {"extra_body": self.secrets.out_of_settings(self.extra_body)} if self.extra_body else {}
        return self.sampling | extra


def url_and_key(base_url: str | None) -> tuple[str, str]:
    """From the flag and the `openai` package's usual variables."""
    url = (base_url or os.environ.get("OPENAI_BASE_URL", "")).strip()
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not url and not key:
        raise OnshellError(
            "no endpoint: give --base-url (or OPENAI_BASE_URL), or set OPENAI_API_KEY for OpenAI"
        )
    return url or OPENAI_URL, key


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
