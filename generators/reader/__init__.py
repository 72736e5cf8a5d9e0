"""Random tables, read from the files that GMs already have."""

from .nesting import check_references, expand
from .read import SUFFIXES, may_hold_tables, parse_tables, read_records, read_tables
from .table import NoTableError, Row, Table, TableFile, match_tables

__all__ = [
    "SUFFIXES",
    "NoTableError",
    "Row",
    "Table",
    "TableFile",
    "check_references",
    "expand",
    "match_tables",
    "may_hold_tables",
    "parse_tables",
    "read_records",
    "read_tables",
]
