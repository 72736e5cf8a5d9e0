"""What a `Worker` runs."""

import contextlib
import gc
import os
import pickle
import signal
import sys

from ..errors import HackpressError
from . import engine
from .held_layouts import HeldLayouts
from .scratch import working_in


def _fork_for_each(descriptors: list[int]) -> None:
    """Fork for each pair of pipes, which becomes the standard input and output of that copy."""
    for requests, answers in zip(descriptors[::2], descriptors[1::2], strict=True):
        if os.fork() == 0:
            os.dup2(requests, 0)
            os.dup2(answers, 1)
            break
    for each in descriptors:
        os.close(each)


def serve(scratch: str, descriptors: str) -> None:
    """Answer jobs from standard input until it closes. This is the whole life of the child process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    gc.disable()  # It runs only when there are layouts to free.
    held = HeldLayouts()
    with working_in(scratch), contextlib.suppress(EOFError, OSError):
        with contextlib.redirect_stdout(sys.stderr):
            engine.load_weasyprint()
        _fork_for_each([int(each) for each in descriptors.split()])  # Before Pango starts any thread.
        answers = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # Whatever a library prints must stay out of the answers.
        engine.warm_up()
        gc.freeze()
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
