"""The bytes of a bundle's files, from a folder or from a zip, which is never unpacked."""

import stat
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from .answer import Rejected, require

MOST_BYTES = 16 * 2**20
MOST_ZIP_BYTES = 80_000_000
MOST_ENTRIES = 2_000


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def has(self, name: str) -> bool:
        return (self.path / name).is_symlink() or (self.path / name).exists()

    def read(self, name: str) -> bytes:
        """At most one byte more than is allowed."""
        path = self.path / name
        try:
            require(path.is_file() and not path.is_symlink(), "missing", f"{name} is not a plain file here")
            with path.open("rb") as file:
                return file.read(MOST_BYTES + 1)
        except OSError as error:
            raise Rejected("missing", f"{name}: {error.strerror}") from error


class Zip:
    """The one folder called `bundle` in a zip."""

    def __init__(self, path: Path) -> None:
        require(path.stat().st_size <= MOST_ZIP_BYTES, "too_large", f"a zip may have {MOST_ZIP_BYTES} bytes")
        try:
            content = path.read_bytes()
            few = content.count(b"PK\x01\x02") <= MOST_ENTRIES  # the mark of each entry in the table
            require(few, "too_large", f"a zip may have {MOST_ENTRIES} files")
            self.zip = ZipFile(BytesIO(content))
        except Rejected:
            raise
        except Exception as error:  # zipfile has many ways to fail
            raise Rejected("no_bundle", "expected a folder, or a zip that can be read") from error
        self.paths = self.zip.namelist()
        # Whoever unpacks the zip must see the files that were checked.
        for name in self.paths:
            parts = name.removesuffix("/").split("/")
            stays = {"", ".", ".."}.isdisjoint(parts) and set("\\:").isdisjoint(name)
            require(stays, "no_bundle", f"the path {name!a:.200} could lead out of its folder")
        distinct = len({name.lower() for name in self.paths}) == len(self.paths)
        require(distinct, "no_bundle", "the zip holds two files of one name")
        found = [name for name in self.paths if f"/{name}".endswith("/bundle/instance.yaml")]
        require(len(found) == 1, "no_bundle", "expected one bundle/instance.yaml in the zip")
        self.prefix = found[0].removesuffix("instance.yaml")

    def has(self, name: str) -> bool:
        return (self.prefix + name).lower() in map(str.lower, self.paths)

    def read(self, name: str) -> bytes:
        """At most one byte more than is allowed. Other methods of compression would unpack without bound."""
        require(self.prefix + name in self.paths, "missing", f"{name} is not in the zip")
        entry = self.zip.getinfo(self.prefix + name)
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        plain = entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not is_link
        require(plain, "missing", f"{name} is not a plain file, stored or deflated")
        try:
            with self.zip.open(entry) as file:
                return file.read(MOST_BYTES + 1)
        except Exception as error:
            raise Rejected("missing", f"{name} is damaged or encrypted in the zip") from error
