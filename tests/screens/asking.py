"""Calling actions as a page does."""

import json

import hackpress
from hackpress.screens import answer


class App:
    def __init__(self, workspace):
        self.workspace = workspace

    def answer(self, action, /, **values):
        """Return the whole answer, through JSON, after waiting for any long job."""
        answered = json.loads(json.dumps(answer(self.workspace, action, values)))
        if not (job := answered.get("result", {}).get("job")):
            return answered
        while "result" in (status := self.answer("job.status", job=job)):
            if "result" in status["result"]:
                return {"result": status["result"]["result"], "notes": answered["notes"] + status["notes"]}
        return status

    def __call__(self, action, /, **values):
        answered = self.answer(action, **values)
        assert "problems" not in answered, answered["problems"]
        return answered["result"]

    def refused(self, action, /, **values):
        """Return the first problem."""
        return self.answer(action, **values)["problems"][0]

    def made(self, address):
        return self.workspace.made.get(address.rpartition("/")[2])


class Tab:
    """A document screen, which remembers the view that it was last sent."""

    def __init__(self, app, file):
        self.app, self.file, self.view = app, file, {"revision": "", "pages": []}
        self("document.open")

    @classmethod
    def new(cls, app, command, variant="", modules=(), **values):
        game = {"variant": variant, "modules": list(modules)}
        return cls(app, app("document.create", command=command, game=game, values=values)["file"])

    @property
    def showing(self):
        keys = [page["key"] for page in self.view["pages"]]
        return {"file": self.file, "revision": self.view["revision"], "pages": keys}

    @property
    def document(self):
        return hackpress.load(self.file)

    def __call__(self, action, /, **values):
        self.view = self.app(action, showing=self.showing, **values)
        return self.view

    def refused(self, action, /, **values):
        return self.app.refused(action, showing=self.showing, **values)
