"""The job of the rule `formal`: `python -m orbitcert.formal BUNDLE`."""

import sys

from orbitcert.errors import exit_status
from orbitcert.formal.stage import formalize

if __name__ == "__main__":
    sys.exit(exit_status(lambda: formalize(sys.argv[1])))
