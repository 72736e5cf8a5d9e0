"""Makes the fonts of icons and drawings when the package is built. All else is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))


class BuildWithArtwork(build_py):
    def run(self) -> None:
        from artwork import make_fonts  # noqa: PLC0415 (its libraries are there only for a build)

        make_fonts()
        super().run()


setup(cmdclass={"build_py": BuildWithArtwork})
