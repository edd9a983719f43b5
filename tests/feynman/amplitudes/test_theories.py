from onshell.feynman.particles import PARTICLES, anti
from onshell.feynman.theory import RULES, THEORIES, symbols


def test_every_vertex_conserves_charge_and_has_its_conjugate():
    for fields in RULES:
        assert sum(PARTICLES[field].charge for field in fields) == 0
        if not any(PARTICLES[field].kind == "ghost" for field in fields):
            assert tuple(sorted(map(anti, fields))) in RULES


def test_each_theory_is_a_subset_of_the_standard_model():
    whole = THEORIES["sm"]
    assert len(whole.vertices) == len(RULES) == 139
    assert whole.fields == tuple(PARTICLES)
    assert all(set(theory.vertices) <= set(whole.vertices) for theory in THEORIES.values())


def test_symbols():
    assert symbols(THEORIES["qed_emutau"]) == ("e", "m_e", r"m_\mu", r"m_\tau")
    assert symbols(THEORIES["qcd_u"]) == ("g_s", "N_c", "m_u")
    assert set(symbols(THEORIES["sm"])) - set(symbols(THEORIES["ew"])) == {"g_s"}
