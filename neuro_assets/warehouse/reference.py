"""The table reference in the docs: `python -m neuro_assets.warehouse.reference > docs/table-reference.md`."""

from neuro_assets.warehouse.schema import Column, Table
from neuro_assets.warehouse.views import all_tables


def _row(table: Table, column: Column) -> str:
    name = f"**`{column.name}`**" if column.name in table.key else f"`{column.name}`"
    values = f" One of {', '.join(f'`{value}`' for value in column.values)}." if column.values else ""
    return f"| {name} | {column.type} | {column.description}{values} |"


def markdown() -> str:
    lines = [
        "# Table reference",
        "",
        "Generated from the tables' declarations. Bold columns form a table's unique key.",
    ]
    for table in all_tables():
        lines += ["", f"## `{table.name}`", "", table.description, "", "| Column | Type | Meaning |", "|---|---|---|"]
        lines += [_row(table, column) for column in table.columns]
    return "\n".join(lines)


if __name__ == "__main__":
    print(markdown())
