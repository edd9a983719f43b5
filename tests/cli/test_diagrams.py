import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from onshell import feynman
from onshell.cli import main

MUONS = ["diagrams", "e- e+ > mu- mu+"]


def test_count(capsys):
    assert main([*MUONS, "--loops", "2", "--theory", "sm", "--filter", "1pi", "--count", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"count": 8292, "sum_inv_sym": "8188"}
    assert main(["diagrams", "g > g", "--loops", "1", "--theory", "qcd_u", "--filter", "1pi", "--count"]) == 0
    assert capsys.readouterr().out == "4 diagrams, with a sum of 1/S of 3\n"


def test_listing_is_one_diagram_a_line(capsys):
    assert main(MUONS) == 0
    lines = capsys.readouterr().out.splitlines()
    assert sorted(line.split(":")[-1] for line in lines) == ["G0", "H", "Z", "gamma"]


def test_a_sample_in_json_holds_whole_diagrams(capsys):
    assert main([*MUONS, "--loops", "1", "--sample", "5", "--seed", "3", "--json"]) == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for record, diagram in zip(records, feynman.Pool(MUONS[1], 1).sample(5, 3), strict=True):
        lines = tuple(feynman.Line(line["start"], line["end"], line["field"]) for line in record["lines"])
        process = feynman.parse_process(record["process"])
        assert feynman.Diagram(process, tuple(record["legs"]), lines) == diagram
        assert (record["id"], record["amplitude"]) == (
            feynman.diagram_id(diagram),
            feynman.amplitude(diagram),
        )


def test_draw_writes_pictures_and_an_amplitude_for_each_line(tmp_path, capsys):
    folder = tmp_path / "new" / "folder"
    assert main(["diagrams", "e- > e-", "--loops", "1", "--theory", "qed_e", "--draw", str(folder)]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert len(names) == 2
    for name in names:
        with Image.open(folder / f"{name}.png") as image:
            assert image.format == "PNG"
        assert ElementTree.parse(folder / f"{name}.svg").getroot().tag.endswith("svg")
        assert r"\int" in (folder / f"{name}.tex").read_text(encoding="utf-8")


def test_an_empty_pool_says_so(capsys):
    assert main(["diagrams", "g g > H"]) == 0
    out, err = capsys.readouterr()
    assert not out
    assert "no such diagram" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["diagrams", "mu- > e- gamma"], "does not conserve electron number"),
        (["diagrams", "x\x1b[31m > a"], r"unknown particle 'x\x1b[31m'"),
        ([*MUONS, "--loops", "9"], "limit is 0 to 3"),
        ([*MUONS, "--sample", "5"], "from a pool of 4"),
        ([*MUONS, "--loops", "2", "--filter", "1pi", "--draw", "out"], "--sample N"),
        ([*MUONS, "--count", "--draw", "out"], "--count draws nothing"),
    ],
)
def test_refusals(words, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_counting_imports_nothing_heavy():
    program = f"import sys; from onshell.cli import main; main({[*MUONS, '--count']}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"numpy", "PIL", "rich"} & set(done.stdout.split())
