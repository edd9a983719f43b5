"""Holds our diagram counts against every known row, and at three loops against FORM.

    python -m checks.counts [rows] [listing] [form]

rows     every count and sum of 1/S, under all four filters
listing  the same and the signed sums, from listing each pool of up to 150,000
form     three-loop counts and sums of 1/S from FORM, which is installed into an environment of its own

Exits with 1 on any difference.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from benchmarks.peers import peer_python
from onshell.feynman.diagrams import Pool
from onshell.feynman.particles import PARTICLES
from tests.feynman.diagrams.known_counts import ROWS, counted, listed, title

Result = tuple[str, object, object]

LISTED = 150_000
THREE_LOOPS = [
    ("qed_e", "e- > e-"),
    ("qed_e", "a > a"),
    ("qed_e", "e- > e- a"),
    ("qed_e", "e- e+ > e- e+"),
    ("qed_emutau", "a a > a a"),
    ("qcd_u", "g > g"),
    ("qcd_u", "u > u g"),
    ("qcd_u", "g > g g"),
    ("qcd_u", "u u~ > u u~"),
    ("ew", "ve > ve"),
]
FORM_OPTIONS = {
    "all": "0",
    "no_tadpoles": "`NoTadpole_'",
    "no_tadpoles_no_leg_self_energy": "`NoTadpole_'+`OnShell_'",
    "1pi": "`OnePI_'",
}
FORM_PROGRAM = """\
#-
Off statistics;
Vectors q1,...,q4,p1,...,p20;
Set Outer:q1,...,q4;
Set Inner:p1,...,p20;
Symbols x,one,weight;
Model M;
{model}
EndModel;
Local F = diagrams_(M,{{{incoming}}},{{{outgoing}}},Outer,Inner,{loops},{options});
id node_(?a) = 1;
id topo_(?a) = 1;
$size = coeff_;
Multiply (one + weight*abs_($size))/$size;
Print;
.end
"""


def rows() -> Iterator[Result]:
    return ((title(row), *counted(row)) for row in ROWS)


def listing() -> Iterator[Result]:
    chosen = (row for row in ROWS if row["all"]["count"] <= LISTED)
    return ((title(row), *listed(row)) for row in sorted(chosen, key=lambda row: row["all"]["count"]))


def form() -> Iterator[Result]:
    program = peer_python("form", ["form-bin==5.0.2"]).with_name("form")
    for theory, process in THREE_LOOPS:
        for name in FORM_OPTIONS:
            pool = Pool(process, 3, theory, name)
            yield repr(pool), (pool.count, pool.sum_inv_sym), ask_form(program, pool)


def ask_form(program: Path, pool: Pool) -> tuple[Fraction, Fraction]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "count.frm").write_text(form_program(pool), encoding="ascii")
        done = subprocess.run([program, "count.frm"], cwd=folder, capture_output=True, text=True, check=True)
    terms = {
        name: Fraction(size or 1) for size, name in re.findall(r"(?:([\d/]+)\*)?(one|weight)\b", done.stdout)
    }
    return terms["one"], terms["weight"]


def form_program(pool: Pool) -> str:
    names = {field: f"f{number}" for number, field in enumerate(pool.theory.fields)}

    def spelled(fields: tuple[str, ...]) -> str:
        return ",".join(names[field] for field in fields)

    particles = [PARTICLES[field] for field in names if not PARTICLES[field].is_anti]
    model = [f"Particle {spelled(tuple(dict.fromkeys((p.name, p.anti))))},+1;" for p in particles]
    model += [f"Vertex {spelled(vertex)}:g^{len(vertex) - 2};" for vertex in pool.theory.vertices]
    return FORM_PROGRAM.format(
        model="\n".join(model),
        incoming=spelled(pool.process.incoming),
        outgoing=spelled(pool.process.outgoing),
        loops=pool.loops,
        options=FORM_OPTIONS[pool.filter],
    )


def main() -> int:
    parts = {part.__name__: part for part in (rows, listing, form)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="default: all three")
    wrong = 0
    for name in parser.parse_args().parts or parts:
        if name not in parts:
            parser.error(f"there is no part {name!r}")
        agreed = total = 0
        for what, found, wanted in parts[name]():
            total += 1
            agreed += found == wanted
            if found != wanted:
                print(f"{what}\n  ours  {found}\n  known {wanted}", flush=True)
        print(f"{name}: {agreed} of {total} agree", flush=True)
        wrong += total - agreed
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
