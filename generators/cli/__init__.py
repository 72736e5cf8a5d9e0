"""The command line: the only layer that imports click."""

import gc
import sys


def main() -> None:
    try:
        from .group import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # Collecting a layout's objects on the way out would only cost time.
    sys.exit(code)
