"""A bundle as a page for referees, and its constants for LaTeX. Nothing here carries a verdict.

The machinery is imported on first use, so that `orbitcert.report.chart` stays light.
"""

from collections.abc import Sequence
from pathlib import Path

from orbitcert.bundle.files import write_atomically
from orbitcert.bundle.layout import CONSTANTS, REPORT, SIGNATURE, STATEMENT
from orbitcert.errors import BadInput


def render(bundle: Path | str) -> dict[str, bytes]:
    """The bytes of the page and of the constants, which depend only on the instance and the artifacts."""
    from orbitcert.report.pages import report_files

    return report_files(Path(bundle))


def write_report(bundle: Path | str) -> Path:
    """Write both files into the bundle, and return the page's path. A signed bundle is never changed."""
    bundle = Path(bundle)
    files = render(bundle)
    if (bundle / STATEMENT).exists() or (bundle / SIGNATURE).exists():
        for name, data in files.items():
            if not (bundle / name).is_file() or (bundle / name).read_bytes() != data:
                raise BadInput(
                    f"{bundle}: is signed, and its {name} would change; "
                    f"use a copy without {STATEMENT} and {SIGNATURE}"
                )
    else:
        for name in (CONSTANTS, REPORT):
            write_atomically(bundle / name, files[name])
    return bundle / REPORT


def write_index(results: Path | str, names: Sequence[str]) -> Path:
    """Write the page that lists the bundles `results/NAME` with their verdicts, and return its path."""
    from orbitcert.report.pages import index_page

    path = Path(results) / "index.html"
    write_atomically(path, index_page(Path(results), names))
    return path
