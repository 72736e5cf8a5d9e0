"""Write down what the first release offered, and save fixtures with it.

Run this with the Python of an installation of commit 59117ab, and never with a later one:

    OLD/.venv/bin/python tests/promises/record.py
"""

import inspect
import json
import os
import re
import subprocess
import sys
import typing
from pathlib import Path

import click
import msgspec

import hackpress

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "format-1"


def commands_of(command, name=""):
    """Each command's flags and arguments. An argument is named by its place."""
    found, place = {}, 0
    for each in command.params:
        kind = "switch" if getattr(each, "is_flag", False) else each.type.name
        traits = [kind, *(f"={choice}" for choice in getattr(each.type, "choices", ()))]
        traits += ["repeatable"] if each.multiple or each.nargs == -1 else []
        traits += [] if each.required else ["optional"]
        if isinstance(each, click.Argument):
            place += 1
            found[f"argument {place}"] = " ".join(traits)
        else:
            found |= dict.fromkeys((*each.opts, *each.secondary_opts), " ".join(traits))
    commands = {name: found}
    for child_name, child in getattr(command, "commands", {}).items():
        commands |= commands_of(child, f"{name} {child_name}".strip())
    return commands


def parameters_of(function):
    """Each parameter: its place if it has one, and whether it can be left out."""
    found = {}
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.kind is each.VAR_KEYWORD:
            for keywords in typing.get_args(typing.get_type_hints(function)[each.name]):
                found |= dict.fromkeys(keywords.__annotations__, "optional")
        else:
            traits = [] if each.kind is each.KEYWORD_ONLY else [f"place-{place}"]
            found[each.name] = " ".join(traits if each.default is each.empty else [*traits, "optional"])
    return found


def api():
    """Each public name, with a function's parameters or a document's attributes."""
    found = {}
    for name in hackpress.__all__:
        value = getattr(hackpress, name)
        if inspect.isfunction(value):
            found[name] = parameters_of(value)
        elif isinstance(value, type) and issubclass(value, hackpress.Document):
            found[name] = dict.fromkeys((each.name for each in msgspec.structs.fields(value)), "attribute")
        else:
            found[name] = {}
    return found


def templates():
    """Each template and style sheet, with its blocks and macros."""
    from hackpress import templates

    folder, found = Path(templates.__file__).parent, {}
    for path in sorted((*folder.rglob("*.j2"), *folder.rglob("*.css"))):
        parts = re.findall(r"{%-? (block|macro) (\w+)", path.read_text("utf-8"))
        found[path.relative_to(folder).as_posix()] = {name: kind for kind, name in parts}
    return found


# Each file of the folder `saved`, and the command that saved it.
SAVED = {
    "characters": "party --count 2 --level 3 --variant hammer-hack",
    "encounters": "deck --count 3 --variant grimmer-hack",
    "hoards": "loot --level 5",
    "handout": "handout --variant boring-hack",
    "dungeon": "dungeon --rooms 4",
    "tables": "tables show distractions",
}


def save_each_kind():
    """Save a file of each kind, and freeze the zine. The JSON is kept without its indents."""
    lines = [f"{line} -o {name}.json --force" for name, line in SAVED.items()]
    lines = [line if line.startswith("tables") else f"{line} --seed release" for line in lines]
    for line in (*lines, "zine zine.md --freeze -o - -f md"):
        command = [sys.executable, "-m", "hackpress", *line.split()]
        subprocess.run(command, cwd=FIXTURES / "saved", check=True, stdout=subprocess.DEVNULL)
    for path in (FIXTURES / "saved").glob("*.json"):
        saved = json.loads(path.read_bytes())
        path.write_text(json.dumps(saved, ensure_ascii=False, separators=(",", ":")), "utf-8")


def write(path, parts):
    """Write JSON with a line for each command, name or template."""
    sections = (
        f'"{title}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in part.items())
        for title, part in parts.items()
    )
    path.write_text("{" + "\n},\n".join(sections) + "\n}}\n", "utf-8")


if __name__ == "__main__":
    from hackpress.cli.group import hackpress as group

    write(
        FIXTURES / "offered" / "offered.json",
        {"commands": commands_of(group), "api": api(), "templates": templates()},
    )
    save_each_kind()
    os.chdir(FIXTURES / "homebrew")
    for folder in sorted(filter(Path.is_dir, Path().iterdir())):
        rolled = hackpress.roll_characters(hackpress.load_rules(f"./{folder}"), seed="fixture", level=2)
        saved = json.loads(hackpress.render(rolled, "json"))
        saved["folders"] = dict.fromkeys(saved["folders"], folder.name)  # As if moved, and not our path.
        Path(f"{folder}.json").write_text(
            json.dumps(saved, ensure_ascii=False, separators=(",", ":")), "utf-8"
        )
