"""HTML as a PDF in our fonts."""

from hackpress.press.fonts import bundled_fonts

FACES = [("Alegreya Sans", 400, "alegreyasans"), ("Alegreya Sans", 700, "alegreyasansbold")]
FACES += [("Spectral", 400, "spectral"), ("Spectral", 700, "spectralbold")]


def typeset(body, **options):
    from weasyprint import HTML
    from weasyprint.text.fonts import FontConfiguration

    faces = "".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
        f'src: url("{bundled_fonts()[key].as_uri()}") }}'
        for family, weight, key in FACES
    )
    return HTML(string=f"<style>{faces}</style>{body}").write_pdf(font_config=FontConfiguration(), **options)
