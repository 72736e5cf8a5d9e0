"""Files that a page asked for, held in memory until the browser fetches them."""

import threading
from collections import OrderedDict
from hashlib import blake2b
from typing import NamedTuple

_MAX_BYTES = 64 * 1024 * 1024


class MadeFile(NamedTuple):
    name: str  # Its ending tells its type.
    data: bytes


class MadeFiles:
    """The oldest are forgotten once they fill their room. The newest always stays."""

    def __init__(self) -> None:
        self._files: OrderedDict[str, MadeFile] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, name: str, data: bytes) -> str:
        """Return the file's address. With `?download` after it, a browser saves the file."""
        key = blake2b(name.encode() + data, digest_size=12).hexdigest()
        with self._lock:
            self._files[key] = MadeFile(name, data)
            self._files.move_to_end(key)
            while len(self._files) > 1 and sum(len(each.data) for each in self._files.values()) > _MAX_BYTES:
                self._files.popitem(last=False)
        return f"/made/{key}"

    def get(self, key: str) -> MadeFile | None:
        return self._files.get(key)
