"""`onshell diagrams`: count, list, sample or draw the diagrams of any process."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from onshell import feynman
from onshell.cli.options import legible, location, positive, whole, writable
from onshell.errors import OnshellError
from onshell.feynman import Diagram, Pool
from onshell.feynman.diagrams import FILTERS
from onshell.feynman.particles import PARTICLES

MAX_DRAWN = 2_000
"""Without --sample, a larger pool is not drawn."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "process", type=legible, help='2 to 6 particles, in quotes, such as "e- e+ > mu- mu+"'
    )
    parser.add_argument("--loops", type=whole, default=0, help="0 (default) to 2, or 3 with up to 4 legs")
    parser.add_argument("--theory", default="sm", help=f"{', '.join(feynman.THEORIES)} (default)")
    parser.add_argument("--filter", default="all", help=", ".join(FILTERS).replace("all", "all (default)"))
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--count", action="store_true", help="count the diagrams and sum 1/S, listing nothing")
    what.add_argument("--sample", type=positive, metavar="N", help="N different diagrams, drawn uniformly")
    parser.add_argument("--seed", type=int, default=0, help="of the sample (default: 0)")
    parser.add_argument("--json", action="store_true", help="print JSON, one diagram a line")
    parser.add_argument(
        "--draw", type=location, metavar="DIR", help="write ID.png, ID.svg and ID.tex for each"
    )


def run(args: argparse.Namespace) -> int:
    if args.count and args.draw:
        raise OnshellError("--count draws nothing; give --draw alone or with --sample")
    pool = Pool(args.process, args.loops, args.theory, args.filter)
    if args.count:
        _print_count(pool, args.json)
        return 0
    if args.draw and not args.sample and pool.count > MAX_DRAWN:
        raise OnshellError(
            f"there are {pool.count:,} diagrams, and the limit for drawing them all is {MAX_DRAWN:,}; "
            "choose some with --sample N"
        )
    diagrams: Iterable[Diagram] = pool.sample(args.sample, args.seed) if args.sample else pool
    shown = 0
    for diagram in diagrams:
        if args.draw:
            _draw(diagram, args.draw)
        print(json.dumps(_record(diagram)) if args.json else _in_words(diagram))
        shown += 1
    if not shown:
        print(f"{pool.process} has no such diagram; try other --loops or --filter", file=sys.stderr)
    elif args.draw:
        print(f"Pictures and amplitudes are in {args.draw}", file=sys.stderr)
    return 0


def _print_count(pool: Pool, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"count": pool.count, "sum_inv_sym": str(pool.sum_inv_sym)}))
    else:
        print(f"{pool.count:,} diagram{'s' * (pool.count != 1)}, with a sum of 1/S of {pool.sum_inv_sym}")


def _in_words(diagram: Diagram) -> str:
    legs = " ".join(f"p{leg}:v{vertex + 1}" for leg, vertex in enumerate(diagram.legs, 1))
    lines = " ".join(f"v{a + 1}>v{b + 1}:{PARTICLES[field].word}" for a, b, field in diagram.lines)
    factor = f"{feynman.loop_sign(diagram):+}/{feynman.symmetry_factor(diagram)}"
    return f"{feynman.diagram_id(diagram)}  {factor}  {legs}  {lines}".rstrip()


def _record(diagram: Diagram) -> dict[str, object]:
    lines = zip(diagram.lines, feynman.routing(diagram), strict=True)
    return {
        "id": feynman.diagram_id(diagram),
        "process": str(diagram.process),
        "loops": diagram.loops,
        "class": feynman.topology_class(diagram),
        "skeleton": feynman.skeleton_of(diagram).name,
        "symmetry_factor": feynman.symmetry_factor(diagram),
        "loop_sign": feynman.loop_sign(diagram),
        "fermion_sign": feynman.fermion_sign(diagram),
        "legs": diagram.legs,
        "vertices": diagram.vertices,
        "lines": [{**line._asdict(), "momentum": momentum} for line, momentum in lines],
        "amplitude": feynman.amplitude(diagram),
    }


def _draw(diagram: Diagram, folder: Path) -> None:
    writable(folder).mkdir(parents=True, exist_ok=True)
    stem = folder / feynman.diagram_id(diagram)
    stem.with_suffix(".png").write_bytes(feynman.png(diagram))
    stem.with_suffix(".svg").write_text(feynman.svg(diagram), encoding="utf-8")
    stem.with_suffix(".tex").write_text(f"i\\mathcal{{M}} = {feynman.amplitude(diagram)}\n", encoding="utf-8")
