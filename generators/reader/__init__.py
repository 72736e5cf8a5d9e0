"""Random tables, read from the files that GMs already have."""

from .nesting import check_references, expand
from .read import SUFFIXES, may_hold_tables, parse_tables, read_tables
from .records import read_records
from .table import FoundTable, NoTableError, Row, Table, TableFile, match_tables, problems_of, sound_table

__all__ = [
    "SUFFIXES",
    "FoundTable",
    "NoTableError",
    "Row",
    "Table",
    "TableFile",
    "check_references",
    "expand",
    "match_tables",
    "may_hold_tables",
    "parse_tables",
    "problems_of",
    "read_records",
    "read_tables",
    "sound_table",
]
