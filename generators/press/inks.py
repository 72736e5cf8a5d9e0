"""Colors as cyan, magenta, yellow and black. Gray is black ink alone, and no color takes over 200% ink."""

import zlib

from pikepdf import Name, Object, PdfImage, Stream
from PIL import Image, ImageChops

_STRIP_ROWS = 256  # Converting a large photo whole takes many times its own size in memory.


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
    picture, alpha = PdfImage(image).as_pil_image(), None
    if isinstance(mask, Stream):
        alpha = PdfImage(mask).as_pil_image().convert("L").resize(picture.size)
    packer, packed = zlib.compressobj(), []
    for top in range(0, picture.height, _STRIP_ROWS):
        box = 0, top, picture.width, min(top + _STRIP_ROWS, picture.height)
        strip = picture.crop(box).convert("RGB")
        if alpha:
            strip = Image.composite(strip, Image.new("RGB", strip.size, "white"), alpha.crop(box))
        packed.append(packer.compress(_separated(strip).tobytes()))
    image.write(b"".join([*packed, packer.flush()]), filter=Name.FlateDecode)
    image.ColorSpace, image.BitsPerComponent = Name.DeviceCMYK, 8
    if Name.Decode in image:
        del image.Decode


def _separated(picture: Image.Image) -> Image.Image:
    red, green, blue = picture.split()
    lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    colors = [ImageChops.subtract(lightest, band) for band in (red, green, blue)]
    return Image.merge("CMYK", [*colors, ImageChops.invert(lightest)])
