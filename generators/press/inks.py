"""Colors as cyan, magenta, yellow and black. Gray is black ink alone, and no color takes over 200% ink."""

import zlib

from pikepdf import Name, Object, PdfImage, Stream
from PIL import Image, ImageChops


def inks(red: float, green: float, blue: float) -> tuple[float, ...]:
    lightest = max(red, green, blue)
    return tuple(round(ink, 4) for ink in (lightest - red, lightest - green, lightest - blue, 1 - lightest))


def image_in_inks(image: Object) -> None:
    """Convert a picture in place, as `inks` does a color. What was transparent becomes paper."""
    assert isinstance(image, Stream)
    mask = image.get(Name.SMask)
    if image.get(Name.ImageMask) or (image.get(Name.ColorSpace) == Name.DeviceCMYK and mask is None):
        return
    if mask is not None:
        del image.SMask
    picture = PdfImage(image).as_pil_image().convert("RGB")
    if isinstance(mask, Stream):
        alpha = PdfImage(mask).as_pil_image().convert("L").resize(picture.size)
        picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), alpha)
    red, green, blue = picture.split()
    lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    colors = [ImageChops.subtract(lightest, band) for band in (red, green, blue)]
    separated = Image.merge("CMYK", [*colors, ImageChops.invert(lightest)])
    image.write(zlib.compress(separated.tobytes()), filter=Name.FlateDecode)
    image.ColorSpace, image.BitsPerComponent = Name.DeviceCMYK, 8
    if Name.Decode in image:
        del image.Decode
