"""constants.tex: a macro for each constant, and a table of them all. It needs no package."""

from collections.abc import Sequence

from orbitcert.bundle.layout import INSTANCE
from orbitcert.report.content import Constant
from orbitcert.report.formulas import latex
from orbitcert.report.reading import Bundle

RULE = r"  \noalign{\smallskip}\hline\noalign{\smallskip}"


def constants_file(bundle: Bundle, verdict: str, constants: Sequence[Constant]) -> bytes:
    lines = [
        "% Constants from orbitcert. Whatever is rounded is rounded outward.",
        f"% SHA-256 of {INSTANCE}: {bundle.digests[INSTANCE]}",
        rf"\def\ocVerdict{{{verdict}}}",
    ]
    rows = []
    for macro, symbol, meaning, value in constants:
        sign, right = value.relation()
        for suffix, text in zip(("", "Lower", "Upper"), (right, *value.ends()), strict=True):
            if text is not None:
                lines.append(rf"\def\oc{macro}{suffix}{{\ensuremath{{{latex(text)}}}}}")
        rows.append(rf"  {meaning} & ${latex(symbol)}$ & ${{}}{latex(sign)} {latex(right)}$ \\")
    lines += [
        r"\def\ocTable{\begin{tabular}{@{}lr@{}l@{}}",
        RULE,
        *rows,
        RULE,
        r"  \multicolumn{3}{@{}l@{}}{Verdict: \ocVerdict}",
        r"\end{tabular}}",
    ]
    return "".join(line + "\n" for line in lines).encode()
