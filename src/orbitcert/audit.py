"""The result of comparing a source text's printed claims with our values. No verdict rests on it."""

from orbitcert.record import Record


class Claim(Record):
    name: str
    section: str
    printed: str
    computed: str
    confirmed: bool


class Audit(Record):
    """Empty when the instance comes with no claims."""

    source: str = ""
    claims: list[Claim] = []  # noqa: RUF012 (msgspec copies the default)
