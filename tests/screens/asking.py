"""Calling actions as a page does."""

import json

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
