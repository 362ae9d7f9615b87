"""Opening gzip and zip files without letting them expand beyond reason."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, cast

from kg.errors import InputError
from kg.readers.decoding import decode
from kg.readers.limits import FREE_EXPANSION_BYTES, MAX_EXPANSION, MEGABYTE

_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


class Allowance:
    """The bytes that one file may still unpack to, shared by all the archives nested in it."""

    def __init__(self, packed_size: int) -> None:
        self._limit = max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed_size)
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            raise InputError(f"unpacks to more than its limit of {self._limit // MEGABYTE} MB; unpack it first")


def open_gzip(stream: IO[bytes], allowance: Allowance) -> IO[bytes]:
    """The content, charged by a trial unpacking: gzip does not state its size, and parsing is far slower."""
    with suppress(EOFError, OSError, zlib.error), gzip.open(stream) as trial:  # the reader will meet any damage again
        while block := trial.read1(MEGABYTE):
            allowance.spend(len(block))
    stream.seek(0)
    return cast(IO[bytes], gzip.open(stream))


def open_zip(stream: IO[bytes], allowance: Allowance) -> zipfile.ZipFile:
    """The archive, charged for the sizes that it states. `zipfile` never reads past them."""
    archive = zipfile.ZipFile(stream)
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def zip_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    """Each file's name, and a function that opens it."""
    members = sorted((member for member in archive.infolist() if not member.is_dir()), key=lambda m: m.filename)
    # Chinese Windows writes names in GBK, which `zipfile` takes for CP437. Together they are enough text to tell.
    unmarked = [member.filename for member in members if not member.flag_bits & _UTF8_NAME_FLAG]
    recoded = unmarked
    with suppress(InputError):  # an unclear name is no reason to lose the file
        recoded = decode("\n".join(unmarked).encode("cp437"), encodings=("utf_8", "gb18030", "cp437")).split("\n")
    names = dict(zip(unmarked, recoded, strict=False))
    for member in members:
        yield names.get(member.filename, member.filename).replace("\\", "/"), partial(_open_member, archive, member)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise InputError("encrypted; unpack the archive with its password first")
    return archive.open(member)


def office_file(data: bytes) -> IO[bytes]:
    """A Word or Excel file, which is a zip, once it is known to be safe to unpack."""
    if data.startswith(_OLE_SIGNATURE):
        raise InputError("protected by a password, or in the Office 97 format; save it again as .docx or .xlsx")
    stream = io.BytesIO(data)
    open_zip(stream, Allowance(len(data))).close()
    return stream
