"""Opening gzip and zip files without letting them expand beyond reason."""

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any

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

    def meter(self, stream: io.BufferedIOBase) -> IO[bytes]:
        """`stream`, charged as it is read: gzip does not state its size beforehand."""
        return io.BufferedReader(_Metered(stream, self))


class _Metered(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, allowance: Allowance) -> None:
        self._stream = stream
        self._allowance = allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto1(buffer)
        self._allowance.spend(size)
        return size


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
