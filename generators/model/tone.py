"""The voices in which things are written."""

from typing import Literal

Tone = Literal["wry", "grim"]
ToneChoice = Literal["wry", "grim", "mixed"]  # Under mixed, each entry draws one tone.
TONES: tuple[Tone, ...] = ("wry", "grim")
