"""The routes: a page for each screen, the actions, and the files that a preview needs."""

import io
import mimetypes

from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from .. import limits
from ..errors import HackpressError
from ..jobs import previews
from ..screens import Workspace, answer
from ..screens.folder import revision_of
from .guards import SANDBOXED, guard

# By the name of its address, its template and its script.
SCREENS = {"start": "Roll", "document": "Document", "zine": "Zine", "tables": "Tables"}

_MAX_REQUEST = limits.MAX_SOURCE_BYTES * 4 // 3 + 64 * 1024  # A file comes as base64.
_A_DAY = "private, max-age=86400"


def _font_url(name: str) -> str:
    return f"/fonts/{name}"


def create_app(workspace: Workspace, token: str) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it text, which no browser runs.
    app = Flask(__name__, template_folder="pages")
    app.config["MAX_CONTENT_LENGTH"] = _MAX_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.autoescape = True
    guard(app, token)

    @app.get("/", defaults={"screen": "start"})
    @app.get("/<screen>")
    def page(screen: str) -> str:
        if screen not in SCREENS:
            abort(404)
        folder = workspace.folder.root.resolve()
        limit = limits.MAX_SOURCE_BYTES
        return render_template(
            f"{screen}.html.j2",
            screen=screen,
            title=SCREENS[screen],
            folder=folder.name,
            folder_key=revision_of(bytes(folder)),
            upload_limit=limit,
        )

    @app.post("/api/<name>")
    def act(name: str) -> Response:
        return jsonify(answer(workspace, name, request.get_json()))

    @app.get("/preview")
    def preview_frame() -> Response:
        return Response(render_template("preview.html.j2"), headers={"Content-Security-Policy": SANDBOXED})

    @app.get("/preview.css")
    def preview_css() -> Response:
        return Response(previews.style_sheet(workspace.request().look, _font_url), mimetype="text/css")

    @app.get("/fonts.css")
    def font_css() -> Response:
        return Response(previews.font_css(_font_url), mimetype="text/css")

    @app.get("/fonts/<name>")
    def font(name: str) -> Response:
        return Response(previews.font_file(name), mimetype="font/ttf", headers={"Cache-Control": _A_DAY})

    @app.get("/made/<key>")
    def made(key: str) -> Response:
        file = workspace.made.get(key) or abort(404, "That file is no longer held. Make it again.")
        response = send_file(
            io.BytesIO(file.data), download_name=file.name, as_attachment="download" in request.args
        )
        response.headers["Cache-Control"] = _A_DAY
        # A browser's PDF viewer does not start in a sandbox, and runs no script of the page's origin.
        is_pdf = response.mimetype == "application/pdf"
        response.headers["Content-Security-Policy"] = "frame-ancestors 'self'" if is_pdf else SANDBOXED
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(HackpressError)
    def refuse(error: HTTPException | HackpressError) -> tuple[Response | str, int]:
        status = error.code or 500 if isinstance(error, HTTPException) else 400
        text = error.description if isinstance(error, HTTPException) else str(error)
        if isinstance(error, RequestEntityTooLarge):
            text = f"That is over the limit of {limits.MAX_SOURCE_BYTES // 2**20} MB. Split it, or shrink it."
        elif isinstance(error, InternalServerError):
            text = "Something went wrong in hackpress itself. Your files are as they were."
        if request.method == "POST":
            return jsonify(problems=[{"text": text, "code": "refused"}], notes=[]), status
        return render_template("refused.html.j2", text=text), status

    return app
