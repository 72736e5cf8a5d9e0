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

_START_SCRIPT = "import sys; sys.path[:] = sys.argv[1:]; from {} import serve; serve()"


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START_SCRIPT.format(__name__), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def render_pdf(self, job: engine.LayoutJob) -> engine.LayoutResult | None:
        """Have the process do the job. Return its result, or None if it has died."""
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
    """Answer jobs from standard input until it closes. This is the whole life of the child process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    signal.signal(signal.SIGTERM, lambda *_: _exit_now())
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must stay out of the answers.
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
    _exit_now()


def _exit_now() -> None:
    """Exit without the slow tearing down of a layout's objects."""
    engine.remove_font_copies()
    os._exit(0)
