"""What the Dagster UI shows for a materialization. It is read from stored files, so a skipped build has it too."""

from typing import Any

import dagster as dg

from neuro_assets.orchestration.declare import column_schema
from neuro_assets.reports.formatting import cell, data_address
from neuro_assets.reports.store import StoredFigure, read_content
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Manifest, Node
from neuro_assets.warehouse.parquet import preview, read_parts
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import METRICS


def describe(layout: Layout, node: Node, tables: list[Table], manifest: Manifest) -> dict[str, Any]:
    """Row counts, schemas and previews; for an asset with metrics or a model, those and its first figure."""
    metadata: dict[str, Any] = {"empty because": manifest.reason} if manifest.reason else {}
    metadata["simulated"] = manifest.simulated
    metadata |= _headline(layout, node, tables, manifest)
    for table in tables:
        count, rows = preview(layout.part(table.name, *node))
        if table is tables[0]:
            metadata |= {"dagster/row_count": count, "dagster/table_name": table.name}
            metadata["dagster/column_schema"] = column_schema(table)
        metadata[f"{table.name}: rows"] = count
        if rows:
            records = [dg.TableRecord({name: cell(value) for name, value in row.items()}) for row in rows]
            metadata[f"{table.name}: preview"] = dg.MetadataValue.table(records)
    for name in manifest.outputs:
        if name.startswith(("models/", "reports/")):
            metadata[name] = dg.MetadataValue.path(layout.root / name)
    return metadata


def _headline(layout: Layout, node: Node, tables: list[Table], manifest: Manifest) -> dict[str, Any]:
    metadata: dict[str, Any] = {}
    if METRICS in tables:
        metrics = read_parts(METRICS, [layout.part(METRICS.name, *node)])
        for row in metrics[(metrics["variant"] == "default") & metrics["horizon_days"].isna()].head(20).itertuples():
            metadata[f"{row.model}: {row.metric} ({row.split}, {row.cohort})"] = float(row.value)
    if METRICS in tables or any(name.startswith("models/") for name in manifest.outputs):
        folder = layout.results(*node)
        items = [item for section in read_content(folder) for item in section.items]
        if figure := next((item for item in items if isinstance(item, StoredFigure)), None):
            address = data_address("image/svg+xml", (folder / f"{figure.name}.svg").read_bytes())
            metadata["figure"] = dg.MetadataValue.md(f"![{figure.name}]({address})")
    return metadata
