"""Converting between units. pint is slow to load, so it is asked only for more than a change of prefix."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from threading import Lock
from typing import Any

from onshell.eed.answers import Unit
from onshell.eed.expr import PI, Expr, mul

DEGREES = ("°", "deg", "degree", "degrees")
RADIANS = ("rad", "radian", "radians")
_SPELLINGS = {"°C": "degC", "°F": "degF", "Ω": "ohm", "Å": "angstrom", "Nm": "N*m", "Js": "J*s", "Ns": "N*s"}
_SPELLINGS |= {"Ohm": "ohm", "Ohms": "ohm", "AU": "au", "sec": "s", "amps": "A", "Amps": "A"}
_SPELLINGS |= dict.fromkeys(("G", "Gs", "gauss", "Gauss"), "si_gauss")
_PREFIXES = dict(zip("fpnµmckMGT", (-15, -12, -9, -6, -3, -2, 3, 6, 9, 12), strict=True))
_SI = re.compile(f"([{''.join(_PREFIXES)}]?)(m|g|s|A|K|mol|N|J|W|C|V|F|Ω|S|T|H|Hz|Pa|eV|Wb|L|rad)")
_SYMBOLS = {"Ω": "Omega", "µ": "mu"}
_LOCK = Lock()

# pint's factors are floats, so a converted value is good to this much.
_SLACK = ("rounded", 1, 1 - Fraction(1, 10**12), 1 + Fraction(1, 10**12))


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    registry.define("si_gauss = 1e-4 * tesla")  # pint's own gauss has Gaussian dimensions
    return registry


def _lookup(name: str) -> Any:
    """pint's unit of that name, or None. Call it with the lock held."""
    registry = _registry()
    for spelled in (_SPELLINGS.get(name, name), name.lower() if len(name) > 3 else name):
        try:
            return registry.Unit(spelled)
        except Exception:  # pint's parser raises errors of many unrelated types
            continue
    return None


def is_only_letters(unit: Unit) -> bool:
    """Whether upright letters are no unit but symbols, as in `2\\,\\mathrm{R}`."""
    return any(len(name) == 1 and name not in "°ÅhG" and not _SI.fullmatch(name) for name, _ in unit)


def as_symbols(unit: Unit) -> Expr:
    return mul([("pow", _SYMBOLS.get(letter, letter), power) for name, power in unit for letter in name])


def is_unit(name: str) -> bool:
    if _SI.fullmatch(name):
        return True
    with _LOCK:
        return _lookup(name) is not None


def shown(unit: Unit) -> str:
    return " ".join(name if power == 1 else f"{name}^{power}" for name, power in unit)


def without_angle(value: Expr, unit: Unit) -> tuple[Expr, Unit]:
    """An angle is a plain number of radians."""
    if len(unit) != 1 or unit[0][1] != 1 or unit[0][0] not in DEGREES + RADIANS:
        return value, unit
    return ("mul", value, Fraction(1, 180), PI) if unit[0][0] in DEGREES else value, ()


def in_common_unit(wanted: Expr, unit: Unit, given: Expr, other: Unit) -> tuple[Expr, Expr] | None:
    """The two values in `unit`, or None if `other` measures something else."""
    if unit == other:
        return wanted, given
    (ours, base), (theirs, other_base) = _unprefixed(unit), _unprefixed(other)
    if base == other_base:
        return wanted, mul([("pow", 10, theirs - ours), given])
    conversion = _conversion(other, unit)
    if conversion is None:
        return None
    factor, offset = (Fraction(f"{number:.14g}") for number in conversion)
    if factor == 1 and not offset:
        return wanted, given
    given = mul([factor, given])
    return mul([wanted, _SLACK]), ("add", given, offset) if offset else given


def _unprefixed(unit: Unit) -> tuple[int, Counter[str]]:
    """The power of ten that the prefixes make, and what is left."""
    tens, powers = 0, Counter[str]()
    for name, power in unit:
        match = _SI.fullmatch(name)
        tens += power * _PREFIXES[match[1]] if match and match[1] else 0
        powers[match[2] if match else name] += power
    return tens, powers


def _conversion(source: Unit, target: Unit) -> tuple[float, float] | None:
    names = [name for name, _ in source + target]
    if any(name.endswith("Hz") for name in names) and any(name in RADIANS for name in names):
        return None
    with _LOCK:
        registry = _registry()  # a failure to load pint must not pass for a wrong answer
        try:
            start, end = _product(source), _product(target)
            zero, large = (float(registry.Quantity(x, start).to(end).magnitude) for x in (0.0, 1e9))
        except (TypeError, ValueError, ArithmeticError, AttributeError):
            return None
    factor = (large - zero) / 1e9
    return (factor, zero) if 1e-300 < factor < 1e300 else None


def _product(unit: Unit) -> Any:
    product = _registry().Unit("")
    for name, power in unit:
        is_difference = name in ("°C", "°F") and (len(unit) > 1 or power != 1)
        product *= _lookup("delta_" + _SPELLINGS[name] if is_difference else name) ** power
    return product
