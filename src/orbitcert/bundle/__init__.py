"""The files of a bundle: their bytes, their digests and their signature."""
