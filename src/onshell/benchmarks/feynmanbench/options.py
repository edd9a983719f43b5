"""Which tasks are wanted, and how they are shown."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from onshell.benchmarks.feynmanbench.taxonomy import HARD, PAPER, SECTORS, Sector, Topology
from onshell.errors import OnshellError

SPLITS = ("test", "train", "hard")
VIEWS = ("picture", "sketch", "text")
ORDERS = ("shuffled", "easy-to-hard")

Names = str | Iterable[str]
Numbers = int | str | Iterable[int]

_RANGE = re.compile(r"(\d{1,2})(?:-(\d{1,2}))?")


@dataclass(frozen=True)
class Options:
    """All that decides a sequence of tasks. An empty filter keeps everything."""

    split: str = "test"
    seed: int = 0
    limit: int | None = None
    view: str = "picture"
    layout: int = 0
    sectors: tuple[str, ...] = ()
    topologies: tuple[str, ...] = ()
    vertices: tuple[int, ...] = ()
    order: str = "shuffled"

    def __post_init__(self) -> None:
        _check_choice("split", self.split, SPLITS)
        _check_choice("view", self.view, VIEWS)
        _check_choice("order", self.order, ORDERS)
        for sector in self.sectors:
            _check_choice("sector", sector, SECTORS)
        for name in self.topologies:
            _check_choice("topology", name, [topology.name for topology in PAPER + HARD])
            if (self.split == "hard") != any(topology.name == name for topology in HARD):
                raise OnshellError(
                    f"the split {self.split} has no topology {name}: "
                    "A1 to A5 are in test and train, and A6 and A7 in hard"
                )

    @property
    def filters(self) -> dict[str, str]:
        """As keywords of `load`, in one spelling whichever was given. One that is not set is empty."""
        chosen = {"sector": self.sectors, "topology": self.topologies, "vertices": self.vertices}
        return {name: ",".join(map(str, values)) for name, values in chosen.items()}

    def keeps(self, sector: Sector, topology: Topology) -> bool:
        pairs = (sector.name, self.sectors), (topology.name, self.topologies)
        return all(name in wanted or not wanted for name, wanted in pairs)


def _check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise OnshellError(f"there is no {what} {value!r}; choose from {', '.join(choices)}")


def read_options(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `load` as fields of `Options`."""
    filters = {
        "sector": ("sectors", _read_names),
        "topology": ("topologies", _read_names),
        "vertices": ("vertices", _read_numbers),
    }
    plain = {name: value for name, value in keywords.items() if name not in filters}
    return plain | {
        field: read(keywords[name]) for name, (field, read) in filters.items() if name in keywords
    }


def _read_names(value: Names) -> tuple[str, ...]:
    """From "B1,B6" or ["B1", "B6"]."""
    return tuple(sorted({word.upper() for word in _words(value)}))


def _read_numbers(value: Numbers) -> tuple[int, ...]:
    """From 4, "4", "2-5", "2,4" or range(2, 6)."""
    numbers: set[int] = set()
    for word in _words(value):
        match = _RANGE.fullmatch(word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not span:
            raise OnshellError(f"vertices must be a number or a range, such as 4 or 2-5, not {word!r}")
        numbers.update(span)
    return tuple(sorted(numbers))


def _words(value: Names | Numbers) -> list[str]:
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return [word for item in items for word in str(item).replace(",", " ").split()]
