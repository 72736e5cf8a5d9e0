"""The sheet from which a GM reads their printer's back offset."""

from ..errors import check_choice
from ..model.document import Options
from ..press.calibrate import calibration_html
from . import engine, fonts
from .jinja import templates_in
from .settings import CustomLook, resolve_print_settings


def calibration_sheet(options: Options, form: str, look: CustomLook) -> bytes:
    check_choice("The format of the calibration sheet", form, ("pdf", "html"))
    setting, templates = resolve_print_settings(options, ("duplex",), "poker"), templates_in(look.templates)
    body = templates.html(
        "calibration.html.j2", **calibration_html(setting.paper, setting.flip, setting.back_offset)
    )
    if form == "html":
        return templates.page("Calibration", body, fonts.embedded_css(body)).encode()
    return engine.render_pdf(engine.LayoutJob(templates.page("Calibration", body), "")).pdf
