"""Files in, documents out. Bad input gives a `Failure`, never an exception."""

from kg.readers.files import find_files
from kg.readers.formats import read, read_file
from kg.readers.options import ReadOptions

__all__ = ["ReadOptions", "find_files", "read", "read_file"]
