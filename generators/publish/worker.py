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

from ..errors import HackpressError
from . import engine

_START = "import sys; sys.path[:] = sys.argv[1:]; from {} import serve; serve()"


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START.format(__name__), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def run(self, job: engine.LayoutJob) -> engine.LayoutResult | None:
        """None if the process has died."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            answer: engine.LayoutResult | HackpressError = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            return None
        if isinstance(answer, HackpressError):
            raise answer
        return answer

    def stop(self) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.terminate()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    signal.signal(signal.SIGTERM, lambda *_: _leave())
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    engine.load_weasyprint()
    gc.freeze()
    with contextlib.suppress(EOFError, OSError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(engine.render_pdf(job), answers)
            except HackpressError as error:
                pickle.dump(error, answers)
            answers.flush()
            gc.collect()  # The layout's boxes, while the next chunk is being planned.
    _leave()


def _leave() -> None:
    """At once, without the slow tearing down of a layout's objects."""
    engine.clear_fonts()
    os._exit(0)
