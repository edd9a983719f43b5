"""Functions that a worker can import."""

import os


def process_id(_):
    return os.getpid()


def die_once(mark, fatal, item):
    if item == fatal and not mark.exists():
        mark.touch()
        os._exit(1)
    return item
