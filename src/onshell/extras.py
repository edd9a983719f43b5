"""Optional dependencies."""

from importlib.util import find_spec

from onshell.errors import OnshellError


def require(module: str, extra: str) -> None:
    """Say how to install a framework that is missing."""
    if find_spec(module) is None:
        raise OnshellError(
            f"{module} is not installed. It comes with the extra onshell[{extra}]; "
            f'in the clone, run: pip install ".[{extra}]"'
        )
