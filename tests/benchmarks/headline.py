"""The three cold starts against Chromium, and sizing: the first two tables of docs/speed.md."""

import fights
import printing

if __name__ == "__main__":
    printing.main(("6 sheets", "54 cards", "starter zine"))
    print()
    fights.sizing_table()
