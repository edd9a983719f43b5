"""A prompt and its picture in the form of Chat Completions."""

import base64
from typing import Any


def data_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def user_message(prompt: str, png: bytes | None = None) -> dict[str, Any]:
    if png is None:
        return {"role": "user", "content": prompt}
    picture = {"type": "image_url", "image_url": {"url": data_url(png)}}
    return {"role": "user", "content": [picture, {"type": "text", "text": prompt}]}
