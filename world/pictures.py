"""Reading an uploaded map. Only its pixels are kept: it is always encoded afresh."""

import io
import re
import warnings
from dataclasses import dataclass
from functools import cache
from typing import IO, Any

from engine import workers
from engine.core.state import Refusal

CONTENT_TYPE = "image/webp"
MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 100
LONGEST_SIDE = 6000

# The only parts of libvips that see an upload. Heif reads AVIF, and Nsgif reads GIF.
_LOADERS = ("Png", "Jpeg", "Webp", "Nsgif", "Heif")
# How BMP and TIFF begin. libvips reads no BMP, and draws some kinds of TIFF black or miscoloured.
_FOR_PILLOW = (b"BM", b"II", b"MM")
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
    """Decode, shrink and encode. It can take a gigabyte, so the server leaves it to a worker."""
    vips = _libvips()
    if content.startswith(_FOR_PILLOW):
        content = _as_png(content)
    try:
        header = vips.Image.new_from_buffer(content, "")
        _check_size(header.width, header.height)
        # Converting colours takes twice as long as all the rest, and most maps have no profile.
        colours = {"output_profile": "srgb"} if header.get_typeof("icc-profile-data") else {}
        picture = vips.Image.thumbnail_buffer(
            content,
            LONGEST_SIDE,
            height=LONGEST_SIDE,
            size="down",
            option_string="fail_on=error",
            **colours,
        )
        encoded = picture.webpsave_buffer(Q=85, effort=2, keep="none")
    except vips.Error:
        raise _unreadable(content) from None
    return Map(encoded, picture.width, picture.height)


@cache
def _libvips() -> Any:
    # Imported late: only a worker needs it.
    import pyvips

    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in _LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}Buffer", False)
    pyvips.block_untrusted_set(True)
    # Its cache would hold on to each upload.
    pyvips.cache_set_max(0)
    return pyvips


def _as_png(content: bytes) -> bytes:
    from PIL import Image

    png = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(content), formats=["BMP", "TIFF"])
            _check_size(*picture.size)
            if picture.mode not in ("1", "L", "LA", "I;16", "I;16B", "P", "RGB", "RGBA"):
                picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
                picture.info.pop("icc_profile", None)
            picture.save(png, "PNG", compress_level=1)
    except Image.DecompressionBombError:
        raise Refusal(f"{_TOO_LARGE}.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _unreadable(content) from None
    return png.getvalue()


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise Refusal(f"{_TOO_LARGE}: it is {width:,} by {height:,}.")


def _unreadable(content: bytes) -> Refusal:
    for name, start in _OTHERS.items():
        if re.match(start, content[:4096], re.DOTALL):
            return Refusal(
                f"That file is in {name} format, not a picture that this site can read. "
                "Save it as PNG, JPEG or WebP."
            )
    return Refusal("That file is not a picture, or is damaged. Use PNG, JPEG or WebP.")
