import sys

import pytest

import feynmanbench
import phybench
from onshell import OnshellError
from onshell.cli import main


def test_serve_gives_the_install_command(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "openreward", None)
    assert main(["serve"]) == 2
    assert 'pip install ".[openreward]"' in capsys.readouterr().err


@pytest.mark.parametrize("use", [phybench.load_environment, lambda: feynmanbench.FeynmanbenchTaskset])
def test_the_modules_for_verifiers_give_the_install_command(monkeypatch, use):
    monkeypatch.setitem(sys.modules, "verifiers", None)
    with pytest.raises(OnshellError, match=r'pip install "\.\[verifiers\]"'):
        use()
