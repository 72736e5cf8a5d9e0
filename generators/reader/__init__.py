"""Random tables, read from the files that GMs already have."""

from .nesting import check_references, expand
from .read import SUFFIXES, parse_tables, read_records, read_tables
from .table import Reading, Row, Table

__all__ = [
    "SUFFIXES",
    "Reading",
    "Row",
    "Table",
    "check_references",
    "expand",
    "parse_tables",
    "read_records",
    "read_tables",
]
