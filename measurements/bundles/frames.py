"""A bundle's CSV files as pandas tables."""

import io
from typing import TYPE_CHECKING, Any

from collection.inputs.tables import FORMULA
from measurements.bundles.dictionary import File

if TYPE_CHECKING:
    from pandas import DataFrame

# Stated types keep a model named "7" or "NA" as text.
TYPES = {"text": "str", "number": "float64", "boolean": "boolean"}


def read_table(content: bytes, file: File) -> "DataFrame":
    """Without the apostrophes that keep spreadsheets from running text as a formula."""
    import pandas as pd  # a visitor's pages never need it

    types: Any = {}
    for column in file.columns:
        if column.type in TYPES:
            types[column.name] = TYPES[column.type]
    table = pd.read_csv(io.BytesIO(content), dtype=types, keep_default_na=False, na_values=[""])

    texts = [column.name for column in file.columns if column.type == "text"]
    for name in table.columns.intersection(texts):
        table[name] = table[name].str.replace(f"^'({FORMULA})", r"\1", regex=True)
    return table
