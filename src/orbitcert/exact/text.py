"""Exact numbers from text and back, without a float in between."""

import re
from reprlib import repr as excerpt

from flint import fmpq, fmpz

MAX_CHARACTERS = 50_000
MAX_EXPONENT_DIGITS = 4

_FRACTION = re.compile(r"([+-]?)([0-9]+) */ *([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?")


def parse_rational(text: str) -> fmpq:
    """The value of an integer, a decimal or a fraction.

    >>> parse_rational("2.5e-8") == parse_rational("1/40000000")
    True
    """
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"A number may have at most {MAX_CHARACTERS} characters")
    plain = text.strip().replace("\N{MINUS SIGN}", "-")
    if fraction := _FRACTION.fullmatch(plain):
        sign, numerator, denominator = fraction.groups()
        if fmpz(denominator) == 0:
            raise ValueError(f"{excerpt(text)} divides by zero")
        value = fmpq(fmpz(numerator), fmpz(denominator))
    elif decimal := _DECIMAL.fullmatch(plain):
        sign, whole, places, exponent = decimal.groups(default="0")
        if len(exponent.lstrip("+-")) > MAX_EXPONENT_DIGITS:
            raise ValueError(f"The exponent of {excerpt(text)} has more than {MAX_EXPONENT_DIGITS} digits")
        value = fmpz(whole + places) * fmpq(10) ** (int(exponent) - len(places))
    else:
        raise ValueError(f"{excerpt(text)} is not a number such as 3, -0.25, 1e-8 or 5/2")
    return -value if sign == "-" else value


def parse_integer(text: str) -> fmpz:
    value = parse_rational(text)
    if value.q != 1:
        raise ValueError(f"{excerpt(text)} is not a whole number")
    return value.p


def format_rational(value: fmpq) -> str:
    """The value as a fraction, or as a terminating decimal where that is shorter.

    >>> format_rational(fmpq(1, 5)), format_rational(fmpq(-123, 1000))
    ('1/5', '-0.123')
    """
    fraction = str(value)
    places = value.q.bit_length()
    scaled = abs(value) * fmpz(10) ** places
    if value.q == 1 or scaled.q != 1:
        return fraction
    digits = str(scaled).rjust(places + 1, "0")
    decimal = f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"
    return min(fraction, decimal, key=len)
