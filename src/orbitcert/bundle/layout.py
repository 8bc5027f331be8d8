"""The names of a bundle's files."""

FORMAT = "orbitcert/1"
MAX_FILE_BYTES = 16_000_000

INSTANCE = "instance.yaml"
PRINTED = "printed.yaml"
MATRIX = "matrix.csv"
REPORT = "report.html"
STATEMENT = "statement.json"
SIGNATURE = "statement.json.sig"


def artifact_name(stage: str) -> str:
    return f"{stage}.json"
