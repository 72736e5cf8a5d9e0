"""Another process that lays out pages.

It is a plain child on pipes rather than multiprocessing's, so that it never imports the user's
script again, and so that it ends when its parent does.
"""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
from typing import Any

from ..errors import HackpressError
from . import engine
from .held_layouts import HeldLayouts
from .scratch import ScratchFolder, working_in

_START_SCRIPT = "import sys; sys.path[:] = sys.argv[2:]; from {} import serve; serve(sys.argv[1])"


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        self._scratch = ScratchFolder()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START_SCRIPT.format(__name__), self._scratch.name, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def call(self, name: str, argument: object) -> Any:
        """Return what the process gives for `render_pdf`, or for a method of its `HeldLayouts`."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((name, argument), self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerDied from None
        if isinstance(answer, HackpressError):
            raise answer
        return answer

    def stop(self) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()


def serve(scratch: str) -> None:
    """Answer jobs from standard input until it closes. This is the whole life of the child process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must stay out of the answers.
    gc.disable()  # It runs only when there are layouts to free.
    engine.load_weasyprint()
    gc.freeze()
    held = HeldLayouts()
    with working_in(scratch), contextlib.suppress(EOFError, OSError):
        while True:
            name, argument = pickle.load(sys.stdin.buffer)
            is_chunk = name == "render_pdf"
            try:
                pickle.dump(getattr(engine if is_chunk else held, name)(argument), answers)
            except HackpressError as error:
                pickle.dump(error, answers)
            answers.flush()
            if is_chunk:
                gc.collect()  # The layout's boxes, while the next chunk is being planned.
    os._exit(0)  # Without the slow tearing down of a layout's objects.
