"""Reading an uploaded map. Only its pixels are kept: it is always encoded afresh."""

import io
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from engine import workers
from engine.core.state import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

CONTENT_TYPE = "image/webp"
MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 100
LONGEST_SIDE = 6000

# The only decoders that see an upload.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
# Rows of the new picture that are made at a time, so that the old is never copied whole.
_STRIP = 200
# How a press prints each mixture of full inks, in the order of a colour cube's corners.
_PRINTED = (
    *((35, 31, 32), (227, 30, 36), (0, 152, 70), (255, 237, 0)),
    *((57, 49, 133), (229, 9, 127), (0, 160, 227), (255, 255, 255)),
)
# How other formats begin, so that a refusal can name them.
_OTHERS = {
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg\b",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1.{4,20}hei[cx])",
    "PDF": rb"%PDF-",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "JPEG 2000": rb"....jP  ",
    "Photoshop": rb"8BPS",
}
_TOO_LARGE = f"That picture is past {MAX_MEGAPIXELS} megapixels"


@dataclass(frozen=True)
class Map:
    content: bytes
    width: int
    height: int


def read_map(file: IO[bytes], size: int) -> Map:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(f"That file is {size / 2**20:.1f} MB; the most is {MAX_MEGABYTES} MB.")
    file.seek(0)
    return workers.run_disposable(convert, file.read())


def convert(content: bytes) -> Map:
    """Decode, shrink and encode. It can take 1.2 GB, so the server leaves it to a worker."""
    # Imported late, here and below: only a worker needs it.
    from PIL import Image, ImageOps

    encoded = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.init()
            formats = [each for each in _FORMATS if each in Image.OPEN]
            picture = _shrunk(Image.open(io.BytesIO(content), formats=formats))
            ImageOps.exif_transpose(picture, in_place=True)
            picture.save(encoded, "WEBP", quality=85, method=2)
    except Image.DecompressionBombError:
        raise Refusal(f"{_TOO_LARGE}.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise _unreadable(content) from None
    return Map(encoded.getvalue(), picture.width, picture.height)


def _shrunk(old: "Image") -> "Image":
    """In a screen's colours, and no longer than `LONGEST_SIDE`."""
    from PIL import Image

    _check_size(*old.size)
    old.load()
    scale = max(max(old.size) / LONGEST_SIDE, 1)
    width, height = (max(round(side / scale), 1) for side in old.size)
    new = Image.new("RGBA" if old.has_transparency_data else "RGB", (width, height))
    recolour, tall = _recolouring(old, new.mode), old.height / height
    for top in range(0, height, _STRIP):
        bottom = min(top + _STRIP, height)
        # The filter looks three rows beyond the strip.
        first, last = max(int((top - 4) * tall), 0), min(int((bottom + 4) * tall), old.height)
        strip = recolour(old.crop((0, first, old.width, last)))
        box = (0, top * tall - first, old.width, min(bottom * tall, old.height) - first)
        new.paste(strip.resize((width, bottom - top), Image.Resampling.LANCZOS, box), (0, top))
    new.getexif().update(old.getexif())
    return new


def _recolouring(old: "Image", mode: str) -> Callable[["Image"], "Image"]:
    from PIL import ImageCms, ImageFilter

    if old.mode.startswith("I"):
        return lambda it: it.convert("I").point(lambda level: level / 256).convert(mode)
    if (profile := old.info.get("icc_profile")) and old.mode != "L":
        own = "CMYK" if old.mode == "CMYK" else mode
        # A profile that is damaged, or is for other channels, is passed over.
        with suppress(OSError, ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), screen, own, mode)
            return lambda it: transform.apply(it.convert(own))
    if old.mode == "CMYK" and old.format == "JPEG":
        press = ImageFilter.Color3DLUT(2, [level / 255 for ink in _PRINTED for level in ink])
        return lambda it: it.convert(mode).filter(press)
    return lambda it: it.convert(mode)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise Refusal(f"{_TOO_LARGE}: it is {width:,} by {height:,}.")


def _unreadable(content: bytes) -> Refusal:
    from PIL import features

    # Pillow for Windows on Arm is built without it.
    missing = {} if features.check("avif") else {"AVIF": rb"....ftypavi[fs]"}
    for name, start in (missing | _OTHERS).items():
        if re.match(start, content[:4096], re.DOTALL):
            return Refusal(
                f"That file is in {name} format, not a picture that this site can read. "
                "Save it as PNG, JPEG or WebP."
            )
    return Refusal("That file is not a picture, or is damaged. Use PNG, JPEG or WebP.")
