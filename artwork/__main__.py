import sys

from . import make_fonts

sys.exit(0 if make_fonts() else 1)
