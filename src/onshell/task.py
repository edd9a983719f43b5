"""One question for a model."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from onshell.errors import as_text
from onshell.verdict import Verdict


@dataclass(frozen=True)
class Task:
    """A prompt, perhaps a picture, and the reference. An empty reference means that it cannot be scored."""

    id: str
    prompt: str
    reference: str
    tags: dict[str, str] = field(hash=False)
    grader: Callable[[str, str], Verdict] = field(repr=False, compare=False)
    draw: Callable[[], bytes] | None = field(default=None, repr=False, compare=False)
    question: str = ""
    """The problem without the instructions around it."""
    solution: str = ""
    """A worked solution, where the data has one."""

    @cached_property
    def image(self) -> bytes | None:
        """The picture as PNG, drawn when first asked for."""
        return self.draw() if self.draw else None

    def grade(self, reply: str | None) -> Verdict:
        return self.grader(self.reference, as_text("the reply", reply))

    def _repr_png_(self) -> bytes | None:
        return self.image
