"""An argument parser whose errors are short and say what may have been meant."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from onshell.errors import OnshellError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OnshellError(f"{message}\n{self.format_usage()}For the options, see {self.prog} --help")

    def refuse(self, words: Sequence[str]) -> NoReturn:
        """For the words that no argument has taken."""
        from difflib import get_close_matches

        flag = next((word.partition("=")[0] for word in words if word.startswith("-")), None)
        if flag is None:
            self.error(f"too many arguments: {' '.join(map(str.strip, words))}")
        near = get_close_matches(flag.replace("_", "-"), self._option_string_actions, n=1, cutoff=0.7)
        self.error(f"there is no option {flag}" + (f"; did you mean {near[0]}?" if near else ""))
