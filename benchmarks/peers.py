"""Environments of their own for the tools that we measure ourselves against."""

import hashlib
import os
import platform
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def peer_python(name: str, *installs: list[str]) -> Path:
    """The interpreter of an environment made once, by one `pip install` for each list of arguments."""
    digest = hashlib.sha256(repr((installs, platform.python_version())).encode()).hexdigest()[:8]
    home = ROOT / ".ci" / "envs" / f"{name}-{digest}"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    ready = home / "ready"
    if not ready.exists():
        venv.create(home, clear=True, with_pip=True)
        for arguments in installs:
            subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], check=True)
        ready.touch()
    return python
