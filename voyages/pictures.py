"""Reading an uploaded map. Only its pixels are kept: it is always encoded afresh."""

import io
import warnings
from dataclasses import dataclass
from typing import IO

from campaigns.rules.state import Refusal

CONTENT_TYPE = "image/webp"
MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 100
LONGEST_SIDE = 6000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


@dataclass(frozen=True)
class Map:
    content: bytes
    width: int
    height: int


def read_map(file: IO[bytes], size: int) -> Map:
    # Pillow is slow to import, and the server starts without it.
    from PIL import Image, ImageOps

    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(f"That file is {size / 2**20:.1f} MB; the most is {MOST_MEGABYTES} MB.")
    too_large = f"That picture is past {MOST_MEGAPIXELS} megapixels"
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(file, formats=FORMATS)
        if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
            raise Refusal(f"{too_large}: it is {opened.width:,} by {opened.height:,}.")
        opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        picture = ImageOps.exif_transpose(opened)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal(f"{too_large}.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("That file is not a picture, or is damaged. Use PNG, JPEG or WebP.") from None
    content = io.BytesIO()
    picture.save(content, "WEBP", quality=85, method=2, exif=b"", xmp=b"")
    return Map(content.getvalue(), *picture.size)
