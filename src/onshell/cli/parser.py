"""An argument parser whose errors are short and say what may have been meant."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from onshell.errors import OnshellError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from onshell.runs.secrets import HIDDEN, LIKE_A_KEY

        message = LIKE_A_KEY.sub(HIDDEN, message)
        raise OnshellError(f"{message}\n{self.format_usage()}For the options, see {self.prog} --help")

    def refuse(self, words: Sequence[str]) -> NoReturn:
        """For the words that no argument has taken."""
        from difflib import get_close_matches

        flag = next((word.partition("=")[0] for word in words if word.startswith("-")), None)
        if flag is None:
            self.error(f"too many arguments: {' '.join(map(str.strip, words))}")
        if flag.endswith("key") and "--base-url" in self._option_string_actions:
            self.error(f"there is no option {flag}; the key is read from OPENAI_API_KEY")
        near = get_close_matches(flag.replace("_", "-"), self._option_string_actions, n=1, cutoff=0.7)
        self.error(f"there is no option {flag}" + (f"; did you mean {near[0]}?" if near else ""))
