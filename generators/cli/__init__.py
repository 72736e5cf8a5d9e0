"""The command line: it parses a request, hands it to a job, and shows the result."""

import gc
import sys


def main() -> None:
    try:
        # Imported here, so that Ctrl-C while the libraries load gives no traceback.
        from .head_start import head_start  # noqa: PLC0415

        with head_start(sys.argv[1:]):
            gc.disable()  # Modules leave nothing to collect.
            from .group import run  # noqa: PLC0415

            gc.freeze()
            gc.enable()
            code = run()
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # Collecting a layout's objects on the way out would only cost time.
    sys.exit(code)
