"""Fills the templates in web/. A page holds all that it needs, and may fetch nothing."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from onshell import __version__
from onshell.benchmarks import BENCHMARKS
from onshell.report.comparison_tables import board_tables, other_tables
from onshell.report.published import PAPERS
from onshell.report.run_tables import has_floor, run_tables, spending
from onshell.report.table import Figure, counted
from onshell.report.terms import ALWAYS_COUNTED, BASELINE, CLASSES, COUNTS, METRICS, failure_modes
from onshell.runs.records import Json


def run_page(summary: Json, index: Iterator[str], bodies: Iterator[str]) -> Iterator[str]:
    """`index` and `bodies` are the browser's data, in pieces that are passed on as they come."""
    mathjax = files("mathjax").joinpath("static/mathjax/es5/tex-svg-full.js").read_text(encoding="utf-8")
    scripts = [_own("typeset.js"), mathjax, _own("browser.js")]
    hashes = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    return (
        _templates()
        .get_template("run.html")
        .generate(
            run=summary,
            benchmark=BENCHMARKS[summary["benchmark"]].title,
            tables=run_tables(summary),
            floor=has_floor(summary),
            spent=spending(summary),
            paper=PAPERS[summary["benchmark"]],
            scripts=scripts,
            hashes=hashes,
            index=index,
            bodies=bodies,
        )
    )


def comparison_page(comparison: Json) -> Iterator[str]:
    boards = [(board, list(board_tables(board))) for board in comparison["leaderboards"]]
    template = _templates().get_template("comparison.html")
    return template.generate(boards=boards, others=other_tables(comparison), hashes=[])


def _own(name: str) -> str:
    return files("onshell.report").joinpath("web", name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("onshell.report", "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        ALWAYS_COUNTED=ALWAYS_COUNTED,
        BASELINE=BASELINE,
        CLASSES=CLASSES,
        COUNTS=COUNTS,
        METRICS=METRICS,
        counted=counted,
        figure=lambda metrics, name: Figure.of(metrics[name], METRICS[name].top),
        failure_modes=failure_modes,
        own=_own,
        version=__version__,
    )
    return templates
