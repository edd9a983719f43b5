import pytest

from tests.integrations.cases import write_problems
from tests.integrations.frameworks import OFFLINE


@pytest.fixture(scope="session")
def problems(tmp_path_factory):
    return write_problems(tmp_path_factory.mktemp("phybench") / "problems.json")


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path, problems):
    """Our own problems, and no upload, update check or setting of the user's."""
    for name, value in (OFFLINE | {"PHYBENCH_DATA": str(problems), "HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
