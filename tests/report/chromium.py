"""The browser on PATH, with its background networking off."""

import shutil

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch(driver):
    return driver.chromium.launch(executable_path=find_chromium(), args=QUIET)
