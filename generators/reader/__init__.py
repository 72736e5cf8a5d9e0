"""Random tables, read from the files that GMs already have."""

from .nesting import check_references, expand
from .read import SUFFIXES, may_hold_tables, parse_tables, read_records, read_tables
from .table import NoTable, Reading, Row, Table, picked

__all__ = [
    "SUFFIXES",
    "NoTable",
    "Reading",
    "Row",
    "Table",
    "check_references",
    "expand",
    "may_hold_tables",
    "parse_tables",
    "picked",
    "read_records",
    "read_tables",
]
