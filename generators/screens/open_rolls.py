"""The saved rolls that pages have open: each is written after every change, and can be taken back."""

import contextlib
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from pathlib import Path

from .. import limits
from ..jobs.saved_files import to_json
from ..model.document import Document
from ..rules import Rules
from .folder import conflict, revision_of
from .folder_request import FolderRequest

_MAX_OPEN = 12
_MAX_UNDO = 100


class OpenRoll:
    """One file. Its history holds documents, which share whatever a change left alone."""

    document: Document

    def __init__(self, request: Callable[[], FolderRequest], file: str) -> None:
        self._request = request
        self.folder = request().folder
        self.file = file
        self.revision = ""
        self.earlier: deque[Document] = deque(maxlen=_MAX_UNDO)
        self.later: list[Document] = []
        self.lock = threading.RLock()
        self._rules: tuple[object, Rules] | None = None

    def refresh(self) -> None:
        """Read the file again if something else has changed it. Undo then leads back to our version."""
        revision = revision_of(self.folder.read(self.file, limits.MAX_SAVED_BYTES))
        if revision != self.revision:
            document = self._request().load(self.file)
            if self.revision:
                self.earlier.append(self.document)
            self.document, self.revision, self.later = document, revision, []

    @property
    def rules(self) -> Rules:
        """The document's rules, loaded again only when its game or a file of its homebrew changes."""
        if self._rules is None or self._rules[0] != self._stamp(self._rules[1]):
            rules = self._request().rules_for_changing(self.document, self.file)
            self._rules = self._stamp(rules), rules
        return self._rules[1]

    def _stamp(self, rules: Rules) -> object:
        paths = (path for layer in rules.layers if layer.own for path in Path(layer.folder).rglob("*"))
        files = [(path, path.lstat().st_mtime_ns) for path in paths]
        return self.document.variant, self.document.modules, files

    def _write(self, document: Document) -> Document:
        """Save a document, and return the one that it replaces."""
        self.revision = self.folder.write(self.file, to_json(document), self.revision)
        old, self.document = self.document, document
        return old

    def change(self, document: Document) -> None:
        if document != self.document:
            self.earlier.append(self._write(document))
            self.later.clear()

    def undo(self) -> None:
        if self.earlier:
            self.later.append(self._write(self.earlier[-1]))
            self.earlier.pop()

    def redo(self) -> None:
        if self.later:
            self.earlier.append(self._write(self.later[-1]))
            self.later.pop()


class OpenRolls:
    def __init__(self, request: Callable[[], FolderRequest]) -> None:
        self._request = request
        self._open: OrderedDict[str, OpenRoll] = OrderedDict()
        self._lock = threading.Lock()

    def renamed(self, roll: OpenRoll, file: str) -> None:
        """Keep a file's history under its new name."""
        with self._lock:
            self._open.pop(roll.file, None)
            self._open[file], roll.file = roll, file

    @contextlib.contextmanager
    def holding(self, file: str, revision: str | None = None) -> Iterator[OpenRoll]:
        """Yield a file as it now is. To change it, give the `revision` that the page is showing."""
        with self._lock:
            roll = self._open.setdefault(file, OpenRoll(self._request, file))
            self._open.move_to_end(file)
            if len(self._open) > _MAX_OPEN:
                self._open.popitem(last=False)
        with roll.lock:
            roll.refresh()
            if revision is not None and revision != roll.revision:
                raise conflict(file)
            yield roll
