"""The keyword arguments that make a `@dg.asset` one of ours, and linking assets once all of them are known."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import dagster as dg

from neuro_assets.catalog.spec import Spec
from neuro_assets.warehouse.schema import Table

if TYPE_CHECKING:
    from neuro_assets.catalog.load import Selection

RAW = "raw"
CHECKS = {"schema": "Columns, types, required values and vocabularies.", "unique_keys": "No table repeats its key."}


class Need(NamedTuple):
    """A dependency. Without `cohorts` it is on the same cohort or, from an unpartitioned asset, on all of them."""

    asset: str
    cohorts: Sequence[str] | None = None
    kind: Literal["required", "unless_waiting", "optional"] = "required"
    """An `unless_waiting` input blocks when it fails, but not while it waits for a file."""


def required(asset: str, cohorts: Iterable[str] | None = None) -> Need:
    """An input that blocks until it is fresh. A bare asset name in `deps` means the same."""
    return Need(asset, None if cohorts is None else list(cohorts))


def optional(asset: str, cohorts: Iterable[str] | None = None) -> Need:
    """An input that is used if it is fresh, and otherwise listed with its reason."""
    return required(asset, cohorts)._replace(kind="optional")


def reference(name: str) -> str:
    """The asset that pins a reference's files."""
    return f"reference_{name}"


def declare(
    name: str,
    group: str,
    *,
    cohorts: "Selection | None" = None,
    deps: Sequence[str | Need] = (),
    tables: Sequence[Table] = (),
    settings: Sequence[Spec] = (),
) -> dict[str, Any]:
    """Options for `@dg.asset`: a partition for each of `cohorts`, the checks, and what the body may read and write.

    The body sees only the `deps` and `settings` declared here, so the fingerprint covers all that it uses.
    """
    needs = [Need(dep) if isinstance(dep, str) else dep for dep in deps]
    partitions = None if cohorts is None else dg.StaticPartitionsDefinition(cohorts.names)
    metadata = {
        "tables": [table.name for table in tables],
        "needs": [need._asdict() for need in needs],
        "settings": {type(block).__name__: block.model_dump(mode="json") for block in settings},
        "capabilities": list(cohorts.capabilities) if cohorts else [],
    }
    if tables:
        metadata["dagster/column_schema"] = column_schema(tables[0])
    return {
        "name": name,
        "group_name": group,
        "partitions_def": partitions,
        "deps": list(dict.fromkeys(need.asset for need in needs)),
        "metadata": metadata,
        "kinds": {"parquet", "duckdb"} if tables else {"python"},
        "check_specs": [
            dg.AssetCheckSpec(check, asset=name, description=text, blocking=True, partitions_def=partitions)
            for check, text in (CHECKS if tables else {}).items()
        ],
    }


def column_schema(table: Table) -> dg.TableSchema:
    return dg.TableSchema([dg.TableColumn(column.name, column.type, column.description) for column in table.columns])


def name_of(spec: dg.AssetSpec | dg.AssetDep) -> str:
    return (spec.key if isinstance(spec, dg.AssetSpec) else spec.asset_key).to_user_string()


def title_of(spec: dg.AssetSpec) -> str:
    """The first line of the asset's docstring, which is how reports name it."""
    return (spec.description or name_of(spec)).strip().partition("\n")[0].rstrip(".")


def cohorts_of(spec: dg.AssetSpec) -> tuple[str, ...] | None:
    return tuple(spec.partitions_def.get_partition_keys()) if spec.partitions_def else None


def needs_of(spec: dg.AssetSpec) -> list[Need]:
    return [Need(**need) for need in spec.metadata["needs"]]


def linked_deps(spec: dg.AssetSpec, known: dict[str, dg.AssetSpec]) -> list[dg.AssetDep]:
    """The asset's dependencies with their partition mappings, less those on what this catalog does not have."""
    deps, own = [], cohorts_of(spec)
    for name in [name_of(dep) for dep in spec.deps if name_of(dep) in known]:
        theirs = cohorts_of(known[name])
        if theirs is None:
            deps.append(dg.AssetDep(name))
            continue
        wanted = [need.cohorts for need in needs_of(spec) if need.asset == name]
        named = [cohort for cohort in theirs if any(cohort in (cohorts or ()) for cohorts in wanted)]
        mapping: dg.PartitionMapping
        if None not in wanted:
            mapping, used = dg.SpecificPartitionsPartitionMapping(named), bool(named)
        elif own is None:
            mapping, used = dg.AllPartitionMapping(), True
        else:
            feeds = {cohort: [cohort] for cohort in theirs if cohort in own} | {cohort: list(own) for cohort in named}
            mapping, used = dg.StaticPartitionMapping(feeds), bool(feeds)
        if used:
            deps.append(dg.AssetDep(name, partition_mapping=mapping))
    return deps
