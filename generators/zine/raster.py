"""Photos and scans without their metadata. Pixels are copied as they are wherever the format allows."""

import io
import re
import struct
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

ORIENTATION_TAG = 0x0112

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP", "AVIF")
_PNG_CHUNKS = {b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP"}
_PNG_BIT_DEPTH = 24  # The place of that byte.
_WEBP_METADATA_FLAGS = 0b1100
# Of a JPEG's segments for applications, those that say what its colors mean.
_JPEG_COLOR_SEGMENTS = {0xE0: b"JFIF\0", 0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xff\xd0-\xd7]")


class Raster(NamedTuple):
    extension: str
    data: bytes
    pixels: tuple[int, int]  # As they are stored.
    orientation: int = 1  # EXIF's, for a JPEG, which can't be turned without loss.


def clean_raster(data: bytes) -> Raster:
    """Return an image as PNG, JPEG or WebP, with no metadata. Pillow's errors pass through."""
    from PIL import Image, ImageOps  # noqa: PLC0415 (Pillow)

    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        image.load()
        orientation = image.getexif().get(ORIENTATION_TAG, 1)
        if orientation not in range(1, 9):
            orientation = 1
        if image.format in ("JPEG", "MPO"):
            return Raster("jpeg", clean_jpeg(data), image.size, orientation)
        if orientation == 1 and image.format == "PNG" and data[_PNG_BIT_DEPTH] <= 8:
            return Raster("png", _clean_png(data), image.size)
        if orientation == 1 and image.format == "WEBP":
            return Raster("webp", _clean_webp(data), image.size)
        return as_png(_in_eight_bits(ImageOps.exif_transpose(image)))


def as_png(image: "Image") -> Raster:
    out = io.BytesIO()
    image.save(out, "PNG", icc_profile=None)
    return Raster("png", _clean_png(out.getvalue()), image.size)


def _in_eight_bits(image: "Image") -> "Image":
    if image.mode.startswith(("I", "F")):
        gray = image.convert("F") if image.mode == "F" else image.convert("I").convert("F")
        highest = gray.getextrema()[1]
        assert not isinstance(highest, tuple)
        whites = (65_535,) if image.mode.startswith("I;16") else (1, 255, 65_535, 2**31)
        white = next((each for each in whites if highest <= each), highest)
        gray = gray.point(lambda value: value * (255 / white) + 0.5).convert("L")
        gray.info.clear()
        return gray
    if image.mode in ("1", "L", "LA", "P", "RGB", "RGBA"):
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def clean_jpeg(data: bytes) -> bytes:
    """Return a JPEG without comments, thumbnails, EXIF and the like, and without all that follows its end."""
    kept = [data[:2]]
    position = 2
    while marker := _JPEG_MARKER.search(data, position):
        start, kind = marker.start(), marker[0][1]
        kept.append(data[position:start])  # The coded pixels, after the header of a scan.
        if kind == 0xD9:
            return b"".join([*kept, marker[0]])
        position = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        is_metadata = kind == 0xFE or 0xE0 <= kind <= 0xEF
        color_segment = _JPEG_COLOR_SEGMENTS.get(kind)
        if not is_metadata or (color_segment and data.startswith(color_segment, start + 4)):
            kept.append(data[start:position])
    return b"".join([*kept, data[position:]])


def with_orientation(jpeg: bytes, orientation: int) -> bytes:
    """Return a clean JPEG with the one tag that says which way is up."""
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, ORIENTATION_TAG, 3, 1, orientation, 0, 0)
    return jpeg[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif + jpeg[2:]


def _clean_png(data: bytes) -> bytes:
    kept = [data[:8]]
    position = 8
    kind = b""
    while position < len(data) and kind != b"IEND":
        kind = data[position + 4 : position + 8]
        end = position + 12 + int.from_bytes(data[position : position + 4])
        if kind in _PNG_CHUNKS:
            kept.append(data[position:end])
        position = end
    return b"".join(kept)


def _clean_webp(data: bytes) -> bytes:
    body = bytearray(b"WEBP")
    position = 12
    while position < min(len(data), 8 + int.from_bytes(data[4:8], "little")):
        length = int.from_bytes(data[position + 4 : position + 8], "little")
        chunk = bytearray(data[position : position + 8 + length + length % 2])
        if chunk.startswith(b"VP8X"):
            chunk[8] &= ~_WEBP_METADATA_FLAGS
        if chunk.startswith((b"VP8", b"ALPH", b"ICCP", b"ANIM", b"ANMF")):
            body += chunk
        position += len(chunk)
    return b"RIFF" + len(body).to_bytes(4, "little") + bytes(body)
