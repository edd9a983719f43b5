"""Imports run one way, and nothing heavy loads before it is needed."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import onshell

SOURCE = Path(onshell.__file__).parent
BUILDS_ON = {
    "latex": set(),
    "eed": {"latex"},
    "feynman": {"latex"},
    "benchmarks": {"eed", "feynman", "workers"},
    "runs": {"benchmarks"},
    "report": {"runs"},
    "integrations": {"benchmarks"},
    "workers": set(),
    "cli": {"report", "integrations"},
}


def module_name(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in SOURCE.rglob("*.py")}


def imports_of(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in MODULES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


# The top-level package only names the public functions, and loads them on first use.
GRAPH = {
    module: set(imports_of(module)) & MODULES.keys() - {"onshell"} for module in MODULES.keys() - {"onshell"}
}


def below(package):
    return {package}.union(*map(below, BUILDS_ON.get(package, ())))


def test_packages_import_only_what_lies_below_them():
    for module in GRAPH.keys() - {"onshell.__main__"}:
        used = {name.split(".")[1] for name in GRAPH[module]} & BUILDS_ON.keys()
        assert used <= below(module.split(".")[1]), module


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(GRAPH)


HEAVY = {
    "numpy",
    "pyarrow",
    "openai",
    "pint",
    "PIL",
    "huggingface_hub",
    "sympy",
    "verifiers",
    "openreward",
    "inspect_ai",
    "ray",
}
HELP = "from onshell.cli import COMMANDS, main\nfor name in COMMANDS:\n try: main([name, '--help'])\n except SystemExit: pass"


@pytest.mark.parametrize(
    "program", ["import onshell; onshell.grade('a+b', 'b+2a')", HELP], ids=["verdict", "help"]
)
def test_nothing_heavy_is_loaded(program):
    command = [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    assert not HEAVY & set(loaded.split())


def test_a_package_loads_when_it_is_named():
    program = "import onshell; print(onshell.workers.Workers().count)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None\n"
