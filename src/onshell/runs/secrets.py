"""Keeps keys out of files and messages, wherever the user put them."""

import base64
import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, quote, unquote, urlsplit

HIDDEN = "[hidden]"

_SECRET_NAME = re.compile(
    r"(?:key|secret|password|auth|authorization|credentials?|sig|signature)$"
    r"|(?:^|api|access|auth|bearer|session|security|user|hf)[-_]?token$",
    re.IGNORECASE,
)
LIKE_A_KEY = re.compile(r"(?<![\w-])(?:sk-[^/\s'\"]+|(?=[\w-]*\d)[\w-]{24,})")
# Local servers take any key, and people give them words such as "EMPTY" that a reply may well use.
_PLACEHOLDER = re.compile(r".{0,7}|[A-Za-z]{8,15}")


class Secrets:
    def __init__(self, key: str, url: str, body: object) -> None:
        found = {key, *_in_url(url), *_in_body(body)}
        spellings = {form for secret in found for form in (secret, quote(secret, safe="")) if len(form) > 3}
        self._all = sorted(spellings, key=len, reverse=True)
        self._unmistakable = [secret for secret in self._all if not _PLACEHOLDER.fullmatch(secret)]

    def out_of_message(self, text: str) -> str:
        return _hide(self._all, text)

    def out_of_reply(self, text: str) -> str:
        return _hide(self._unmistakable, text)

    def out_of_settings(self, value: object, name: str = "") -> object:
        if isinstance(value, dict):
            return {key: self.out_of_settings(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self.out_of_settings(item, name) for item in value]
        if isinstance(value, str):
            return HIDDEN if _SECRET_NAME.search(name) else self.out_of_reply(value)
        return value


def _hide(secrets: list[str], text: str) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    return text


def _in_url(url: str) -> Iterator[str]:
    parts = urlsplit(url)
    if parts.username or parts.password:
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        yield password or user
        yield base64.b64encode(f"{user}:{password}".encode()).decode()
    yield from LIKE_A_KEY.findall(parts.path)
    yield from (value for name, value in parse_qsl(parts.query) if not name.endswith("version"))


def _in_body(value: object, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _in_body(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _in_body(item, name)
    elif isinstance(value, str) and _SECRET_NAME.search(name):
        yield value.removeprefix("Bearer ")
