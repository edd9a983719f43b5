"""The arguments of the commands that ask a model."""

import argparse
import json
import math

from onshell.cli.options import legible, positive, whole
from onshell.errors import OnshellError
from onshell.runs.endpoint import Endpoint, url_and_key
from onshell.runs.records import Json

_MOST_CONNECTIONS = 1000  # the size of the openai package's pool
_LONGEST_WAIT = 1_000_000
SAMPLING = ("temperature", "top_p", "max_tokens", "reasoning_effort")


def add_endpoint_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "endpoint", "The key, if the server needs one, is read from OPENAI_API_KEY."
    )
    add = group.add_argument
    add(
        "-b",
        "--base-url",
        type=legible,
        metavar="URL",
        help="an OpenAI-compatible server (default: OPENAI_BASE_URL)",
    )
    add(
        "-c",
        "--concurrency",
        type=_concurrency,
        default=16,
        metavar="N",
        help="requests at once (default: 16)",
    )
    add("--retries", type=whole, default=5, metavar="N", help="further tries for a request (default: 5)")
    add("--timeout", type=_seconds, default=7200, metavar="SECONDS", help="for one reply (default: 7200)")
    add("--max-total-tokens", type=positive, metavar="N", help="begin no request once so many are spent")
    add = parser.add_argument_group("sampling", "Only those that you give are sent.").add_argument
    add("-T", "--temperature", type=amount, metavar="T")
    add("--top-p", type=amount, metavar="P")
    add("-t", "--max-tokens", type=positive, metavar="N", help="the longest reply, reasoning included")
    add("--reasoning-effort", type=legible, metavar="LEVEL", help="such as low or high")
    add(
        "--extra-body",
        type=legible,
        metavar="JSON",
        help="a provider's own settings, such as '{\"top_k\": 20}'",
    )


def _concurrency(text: str) -> int:
    if positive(text) > _MOST_CONNECTIONS:
        raise argparse.ArgumentTypeError(f"the limit is {_MOST_CONNECTIONS:,} requests at once")
    return int(text)


def _seconds(text: str) -> float:
    if not 0 < amount(text) <= _LONGEST_WAIT:
        raise argparse.ArgumentTypeError(f"expected more than 0 and at most {_LONGEST_WAIT:,}, not {text!r}")
    return float(text)


def amount(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number, 0 or more, not {text!r}")


def _extra_body(text: str) -> Json:
    """Its text may hold a key, so no message shows it."""
    try:
        body = json.loads(text)
        json.dumps(body, allow_nan=False)
    except json.JSONDecodeError as error:
        raise OnshellError(f"--extra-body is not JSON: {error.msg} at column {error.colno}") from None
    except ValueError:
        raise OnshellError("--extra-body holds NaN, or a number too large to send") from None
    if not isinstance(body, dict):
        raise OnshellError("--extra-body must be a JSON object")
    return body


def endpoint(args: argparse.Namespace, prices: tuple[float, float] | None = None) -> Endpoint:
    extra_body = _extra_body(args.extra_body or "{}")
    sampling = {name: value for name in SAMPLING if (value := getattr(args, name)) is not None}
    return Endpoint(*url_and_key(args.base_url), sampling, extra_body, args.retries, args.timeout, prices)
