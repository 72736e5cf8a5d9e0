"""Notes on markup that is printed as it stands, and on lines that Markdown would drop."""

import re

from markdown_it.rules_core import StateCore

from .tokens import add_note, inline_tokens, line_of

_UNKNOWN = re.compile(
    r"</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>|<%.*?%>|\{%.*?%\}|\{\{[^{}]*(?:\}\})?|^\}\}|\{:?\s*[.#=][A-Za-z][^{}]*\}"
    r"|\\[A-Za-z]{2,}|\$\$|(?<![\w$])\$(?=[^\s\d$])[^$]*[^\s$]\$(?!\d)|\[\^[^\s\]]+\]|!?\[\[|!\[[^\]]*\]"
    r"|^:::+|^(?:!!!|\?\?\?) \w+|^\+[-=]{3,}\+|^\|?\s*:?-{3,}:?\s*\||\{(?:\+\+|--|~~)"
)
_PLUGIN_CODE = re.compile(r"dice(?:-mod|[-+])?:.*|\$?= ?(?:this|dv)\..*|(?:INPUT|VIEW|BUTTON)\[.*", re.S)
_PLUGIN_FENCE = re.compile(
    r"dataview\w*|statblock|mermaid|leaflet|encounter\S*|query|tasks|base|math|\{=\w+\}"
)
_ADDRESS = re.compile(r"(?i)[a-z]+://|mailto:|data:")


def note_unknown_markup(state: StateCore) -> None:
    noted_line = 0
    backslash = ""  # With the first letter of a command, which markdown-it parts from the rest.
    for line, token in inline_tokens(state.tokens):
        text = backslash + token.content
        backslash = token.content if token.type == "text_special" and re.fullmatch(r"\\\w", text) else ""
        if token.type == "text" and line != noted_line and (found := _UNKNOWN.search(text)):
            noted_line = line
            if found[0].startswith("[^"):
                cause = f"the footnote {found[0]} has no text, so its mark is printed as it stands."
            else:
                cause = f"{found[0][:60]} is markup that a zine doesn't know, so it is printed as it stands."
            add_note(state.env, line, cause)
        elif token.type == "code_inline" and _PLUGIN_CODE.fullmatch(token.content):
            hint = "Write a roll as {2d6} or {table:name}." if token.content.startswith("dice") else ""
            add_note(
                state.env, line, f"`{token.content[:60]}` is for a plugin, and is printed as code.", hint
            )
    for token in state.tokens:
        if token.type == "fence" and _PLUGIN_FENCE.fullmatch(token.info.strip()):
            cause = f"this {token.info.strip()} block is for another program, and is printed as code."
            add_note(state.env, line_of(token), cause)


def note_unused_definitions(state: StateCore) -> None:
    """Note each footnote and link definition that nothing refers to, since neither is printed."""
    footnotes = state.env.get("footnotes", {}).get("refs", {})
    last_definitions = {
        token.meta["label"]: token for token in state.tokens if token.type == "footnote_reference_open"
    }
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            label = token.meta["label"]
            mark = f"[^{re.sub(r'^[0-9]+:', '', label)}]"
            if last_definitions[label] is not token:
                cause = f"the footnote {mark} is written again below, so this one is left out."
                add_note(state.env, line_of(token), cause, "Give each its own mark.")
            elif footnotes[f":{label}"] < 0:
                cause = f"nothing calls the footnote {mark}, so it is left out."
                add_note(state.env, line_of(token), cause, f"Put {mark} in the text.")
    used = {token.meta.get("label") for _, token in inline_tokens(state.tokens)}
    unused = [each for label, each in state.env.get("references", {}).items() if label not in used]
    for definition in (*unused, *state.env.get("duplicate_refs", ())):
        hint = "" if _ADDRESS.match(definition["href"]) else "To print it, put \\ before its first bracket."
        cause = "Markdown takes this line for the address of a link, and no link uses it, so it is left out."
        add_note(state.env, definition["map"][0] + 1, cause, hint)
