"""The registry of actions, and the one shape of their answers."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from ..errors import HackpressError, collecting_notes
from .messages import messages
from .workspace import Workspace

Json = dict[str, Any]
Action = TypeVar("Action", bound=Callable[..., Json])

_ACTIONS: dict[str, tuple[Callable[..., Json], type[msgspec.Struct]]] = {}


def action(name: str) -> Callable[[Action], Action]:
    """Register a function of the workspace and of keywords, whose annotations check what a page sends."""

    def register(function: Action) -> Action:
        _, *parameters = inspect.signature(function).parameters.values()
        fields: list[Any] = [
            (each.name, each.annotation, *([] if each.default is each.empty else [each.default]))
            for each in parameters
        ]
        _ACTIONS[name] = function, msgspec.defstruct(name, fields, kw_only=True, forbid_unknown_fields=True)
        return function

    return register


def answer(workspace: Workspace, name: str, given: object) -> Json:
    """Run an action. The answer has its `notes`, and its `result` or else its `problems`."""
    with collecting_notes() as notes:
        try:
            outcome = {"result": _run(workspace, name, given)}
        except HackpressError as error:
            return {"problems": messages(error.details), "notes": messages(notes)}
    return {**outcome, "notes": messages(notes)}


def _run(workspace: Workspace, name: str, given: object) -> Json:
    if name not in _ACTIONS:
        raise HackpressError(f"There is no action '{name[:80]}'.", hint="Reload the page.")
    function, parameters = _ACTIONS[name]
    try:
        checked = msgspec.convert(given, parameters)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise HackpressError(f"The page sent something that can't be used: {error}.") from None
    return function(workspace, **msgspec.structs.asdict(checked))


@action("job.status")
def job_status(workspace: Workspace, job: str) -> Json:
    """Wait a moment for a long job. Return how far it is, or its `result` once it is done."""
    return workspace.background.status(job)


@action("job.cancel")
def cancel_job(workspace: Workspace, job: str) -> Json:
    workspace.background.cancel(job)
    return {}
