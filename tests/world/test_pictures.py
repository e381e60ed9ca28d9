"""Maps as people really save them."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, features
from pytest import approx

from engine.core.state import Refusal
from tests.support.server import ROOT
from world import pictures
from world.pictures import LONGEST_SIDE, convert, read_map

TAN = (200, 120, 40)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")


def saved(picture, file_format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def shown(content):
    read = read_map(io.BytesIO(content), len(content))
    picture = Image.open(io.BytesIO(read.content))
    assert (picture.format, picture.size) == ("WEBP", (read.width, read.height))
    return picture


def colour(picture, x=5, y=5):
    return picture.convert("RGB").getpixel((x, y))


def refusal(content):
    with pytest.raises(Refusal) as raised:
        shown(content)
    return str(raised.value)


@pytest.mark.parametrize("file_format", FORMATS)
def test_each_format_keeps_its_size_and_colour(file_format):
    picture = shown(saved(Image.new("RGB", (64, 48), TAN), file_format))
    assert (picture.size, colour(picture)) == ((64, 48), approx(TAN, abs=4))


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_file_that_is_cut_short_is_refused(file_format):
    content = saved(Image.effect_noise((400, 300), 60).convert("RGB"), file_format)
    assert "is damaged" in refusal(content[: len(content) // 2])


@pytest.mark.parametrize(
    ("mode", "compression"),
    [("RGB", "tiff_lzw"), ("RGB", "lzma"), ("RGB", "zstd"), ("YCbCr", "raw"), ("CMYK", "raw")],
)
def test_each_kind_of_tiff_keeps_its_colour(mode, compression):
    content = saved(Image.new("RGB", (64, 48), TAN).convert(mode), "TIFF", compression=compression)
    assert colour(shown(content)) == approx(TAN, abs=4)


@pytest.mark.parametrize(("file_format", "order"), [("PNG", "<"), ("TIFF", "<"), ("TIFF", ">")])
def test_sixteen_bit_grey_stays_grey(file_format, order):
    grey = Image.fromarray(np.full((48, 64), 0x6000, f"{order}u2"))
    assert colour(shown(saved(grey, file_format))) == approx((96, 96, 96), abs=2)


@pytest.mark.parametrize("file_format", ["PNG", "GIF", "BMP", "TIFF"])
@pytest.mark.parametrize("mode", ["1", "P"])
def test_thin_lines_survive_on_a_map_that_is_made_smaller(mode, file_format):
    drawn, lines = Image.new("RGB", (2 * LONGEST_SIDE, 40), "white"), range(100, 1100, 101)
    for x in lines:
        ImageDraw.Draw(drawn).line([(x, 0), (x, 40)], "black")
    picture = shown(saved(drawn.convert(mode), file_format))
    assert picture.size == (LONGEST_SIDE, 20)
    assert max(colour(picture, x // 2)[0] for x in lines) < 170
    assert colour(picture) == approx((255, 255, 255), abs=2)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_a_photograph_is_turned_upright_and_says_nothing_of_its_camera(file_format):
    sideways, exif = Image.new("RGB", (64, 32), "white"), Image.Exif()
    sideways.paste(TAN, (0, 0, 32, 32))
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Anne"})
    picture = shown(saved(sideways, file_format, exif=exif))
    assert (picture.size, colour(picture)) == ((32, 64), approx(TAN, abs=4))
    assert colour(picture, 5, 60) == approx((255, 255, 255), abs=4)
    assert not picture.getexif()


def test_a_printers_jpeg_looks_as_it_would_on_paper():
    inked = Image.new("CMYK", (64, 32))
    inked.paste((255, 0, 0, 0), (0, 0, 32, 32))
    picture = shown(saved(inked, "JPEG"))
    assert colour(picture) == approx((0, 160, 227), abs=25)
    assert colour(picture, 60) == approx((255, 255, 255), abs=4)


@pytest.mark.parametrize("file_format", ["PNG", "WEBP", "TIFF"])
def test_what_is_see_through_stays_so(file_format):
    picture = shown(saved(Image.new("RGBA", (64, 48), (*TAN, 128)), file_format))
    assert picture.getpixel((5, 5)) == approx((*TAN, 128), abs=4)


@pytest.mark.parametrize("file_format", ["BMP", "TIFF"])
def test_too_many_pixels_are_refused_in_any_format(file_format):
    content = saved(Image.new("1", (10_001, 10_000)), file_format)
    assert "past 100 megapixels: it is 10,001 by 10,000" in refusal(content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("SVG", b'<?xml version="1.0"?>\n<!-- Isles -->\n<svg width="9" height="9"></svg>'),
        ("HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"),
        ("HEIC", b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic"),
        ("PDF", saved(Image.new("1", (9, 9)), "PDF")),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_another_format_is_refused_by_its_name(name, content):
    assert f"in {name} format" in refusal(content)


def test_an_svg_is_never_drawn_so_it_reads_no_other_file(tmp_path):
    Image.new("RGB", (9, 9), TAN).save(other := tmp_path / "other.png")
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        f'<image href="{other.as_uri()}" width="9" height="9"/></svg>'
    ).encode()
    assert "in SVG format" in refusal(svg)
    with pytest.raises(Refusal):
        convert(svg)


@pytest.mark.parametrize("file_format", ["EPS", "PCX", "TGA"])
def test_no_other_decoder_sees_an_upload(file_format):
    with pytest.raises(Refusal, match="not a picture"):
        convert(saved(Image.new("RGB", (9, 9), TAN), file_format))


def test_avif_is_refused_by_name_where_pillow_was_built_without_it(monkeypatch):
    content = saved(Image.new("RGB", (9, 9), TAN), "AVIF")
    monkeypatch.delitem(Image.OPEN, "AVIF")
    monkeypatch.setattr(features, "check", lambda name: False)
    with pytest.raises(Refusal, match="in AVIF format"):
        convert(content)


def test_a_tall_map_has_no_seams():
    old = Image.effect_noise((30, 2 * LONGEST_SIDE + 7), 80).convert("RGB")
    new = pictures._shrunk(old)
    whole = old.resize(new.size, Image.Resampling.LANCZOS)
    assert np.abs(np.asarray(new, int) - np.asarray(whole, int)).max() <= 1


def test_a_colour_profile_is_obeyed_and_a_damaged_one_passed_over():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The same profile, with red where it had blue.
    swapped = srgb.replace(b"rXYZ", b"-XYZ").replace(b"bXYZ", b"rXYZ").replace(b"-XYZ", b"bXYZ")
    for profile, expected in ((swapped, TAN[::-1]), (srgb[:90], TAN)):
        content = saved(Image.new("RGB", (64, 48), TAN), icc_profile=profile)
        assert colour(shown(content)) == approx(expected, abs=4)


def test_the_server_decodes_no_picture_itself_and_keeps_no_worker():
    script = (
        "import io, multiprocessing, sys; from world.pictures import read_map;"
        "assert read_map(io.BytesIO(sys.stdin.buffer.read()), 0).width == 64;"
        "assert 'PIL' not in sys.modules and not multiprocessing.active_children()"
    )
    content = saved(Image.new("RGB", (64, 48), TAN), "TIFF")
    subprocess.run([sys.executable, "-c", script], input=content, cwd=ROOT, check=True)
