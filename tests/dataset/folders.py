"""Writing data sets, and telling whether two are the same."""

import hashlib
from pathlib import Path

from onshell.cli import main

VERSION_1 = Path(__file__).with_name("version1")


def generate(folder, *words):
    """The exit status. In this process, unless the words say otherwise."""
    return main(["generate", "--out", str(folder), "--workers", "1", *map(str, words)])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def finished_shards(folder):
    return sorted(folder.glob(".unfinished/*/*.parquet"))
