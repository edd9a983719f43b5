import pytest

from onshell import OnshellError
from onshell.feynman.diagram import Process
from onshell.feynman.diagrams import Pool, parse_process


@pytest.mark.parametrize(
    "text",
    [
        "e- e+ > mu- mu+",
        "e- e+ -> mu- mu+",
        "e- e+ --> mu- mu+",
        "e-e+->mu-mu+",
        "e-, e+ > mu-, mu+",
        "e- + e+ → μ- + μ+",
        "e⁻e⁺ → μ⁻μ⁺",
        r"$e^- e^+ \to \mu^- \mu^+$",
        r"e^-e^+\rightarrow\mu^-\mu^+",
        "electron positron to muon antimuon",
    ],
)
def test_spellings(text):
    assert parse_process(text) == Process(("e-", "e+"), ("mu-", "mu+"))


@pytest.mark.parametrize(
    ("text", "incoming"),
    [("Z->a", ("Z",)), ("e+ e->a", ("e+", "e-")), ("e+e-->a", ("e+", "e-")), ("W->a", ("W-",))],
)
def test_a_dash_before_the_arrow(text, incoming):
    assert parse_process(text).incoming == incoming


def test_a_process_reads_back_from_its_own_text():
    process = Process(("ghWm", "vt~"), ("ghWp~", "G0", "ta+"))
    assert parse_process(str(process)) == process


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("e- e+ mu- mu+",), "both sides"),
        (("e- e+ >",), "both sides"),
        (("a > a > a",), "both sides"),
        (("e- e+ > squark a",), "unknown particle 'squark'"),
        (("e- e- > mu- mu+",), "electric charge: -2 comes in and 0 goes out"),
        (("mu- > e- a",), "electron number"),
        (("u u > e+ d~",), "electron number"),
        (("d d > u~ a",), "quark number"),
        (("u > s W+",), "CKM"),
        (("u d > u s", 0, "qcd_6"), "number of"),
        (("u s > d c", 0, "qcd_6"), "the number of u quarks"),
        (("g > g g", 0, "ew"), "ew has no particle g"),
        (("a a > a a a a a",), "7 legs"),
        (("a > " + "a " * 100_000,), "100,001 legs"),
        (("a > a", 4), "limit is 0 to 3"),
        (("a > a", -1), "limit is 0 to 3"),
        (("a a > a a a", 3), "limit is 4 legs"),
        (("a > a", 1, "mssm"), "unknown theory 'mssm'"),
        (("a > a", 1, "sm", "planar"), "unknown filter 'planar'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(OnshellError, match=message):
        Pool(*arguments)


def test_a_law_binds_only_the_theories_that_keep_it():
    assert Pool("u s > d c", 0, "ew").count == 2


def test_friendly_names_of_theories_and_filters():
    assert repr(Pool("g > g", 1, "QCD", "1PI")) == "Pool('g > g', 1, 'qcd_6', '1pi')"
