"""The sheet from which a GM reads their printer's back offset."""

from ..errors import check_choice
from ..model.document import Options
from ..press.calibrate import calibration_variables
from . import engine, fonts
from .jinja import templates_in
from .settings import CustomLook, resolve_print_settings


def calibration_sheet(options: Options, file_format: str, look: CustomLook, *, flags: bool = True) -> bytes:
    """Without `flags`, the sheet speaks of a form's fields and not of the command line."""
    check_choice("The format of the calibration sheet", file_format, ("pdf", "html"))
    settings = resolve_print_settings(options, ("duplex",), "poker")
    templates = templates_in(look.templates)
    data = calibration_variables(settings.paper, settings.flip, settings.back_offset)
    body = templates.html("calibration.html.j2", flags=flags, **data)
    if file_format == "html":
        return templates.page("Calibration", body, fonts.embedded_css(body)).encode()
    from ..press.document import ask_for_actual_size, open_pdf, pdf_bytes  # noqa: PLC0415 (pikepdf)

    result = engine.render_pdf(engine.LayoutJob(templates.page("Calibration", body), ""))
    with open_pdf(result.pdf, "The calibration sheet") as pdf:
        ask_for_actual_size(pdf, settings.flip)
        return pdf_bytes(pdf)
