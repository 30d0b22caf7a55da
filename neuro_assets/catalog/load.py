"""A catalog: the specs in one folder, with the workspace's own laid over them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from neuro_assets.catalog import modalities, settings
from neuro_assets.catalog.cohort import CohortSpec, ReferenceSpec, check_name
from neuro_assets.catalog.spec import Spec, SpecT, read_yaml, validate
from neuro_assets.discovery import module_in, module_names
from neuro_assets.errors import InputError
from neuro_assets.warehouse.layout import Layout

BUILT_IN = ("demo", "public")
KINDS = ("cohorts", "references", "studies")
MAX_COHORTS = 1000


@dataclass(frozen=True)
class Selection:
    """Some cohorts, and the capabilities that any other would need to be among them."""

    names: tuple[str, ...]
    capabilities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Catalog:
    """The valid specs by name. An invalid one is only an entry in `faults`, under its kind and name."""

    cohorts: dict[str, CohortSpec] = field(default_factory=dict)
    references: dict[str, ReferenceSpec] = field(default_factory=dict)
    studies: dict[str, Spec] = field(default_factory=dict)
    faults: dict[tuple[str, str], str] = field(default_factory=dict)

    def names(self, kind: str) -> list[str]:
        """Every spec of one kind, valid or not."""
        invalid = [name for of_kind, name in self.faults if of_kind == kind and name]
        return sorted({*getattr(self, kind), *invalid})

    def study_names(self) -> list[str]:
        """A study's settings can span files, named `<study>` and `<study>_<topic>`."""
        return sorted({name.partition("_")[0] for name in self.names("studies")})

    def unplaced_faults(self) -> dict[str, str]:
        """Faults that no asset can show: in a study's settings, or in the name of a spec's file."""
        return {name or kind: fault for (kind, name), fault in self.faults.items() if kind == "studies" or not name}

    def select(self, *capabilities: str, study: str | None = None) -> Selection:
        """The cohorts that declare all these capabilities and, if one is named, belong to the study."""
        names = [
            name
            for name, spec in self.cohorts.items()
            if spec.capabilities.issuperset(capabilities) and study in (None, *spec.studies)
        ]
        return Selection(tuple(names), capabilities)

    def settings(self, kind: type[SpecT]) -> SpecT | None:
        """The settings of this type, or None if the catalog has no file for them and so leaves those analyses out."""
        return next((value for value in self.studies.values() if isinstance(value, kind)), None)


def catalog_name(layout: Layout, name_or_path: str) -> str:
    """How a workspace remembers a catalog that the user named."""
    if name_or_path in BUILT_IN:
        return name_or_path
    folder = Path(name_or_path).expanduser().resolve()
    _require_catalog(folder)
    return f"./{folder.relative_to(layout.root).as_posix()}" if folder.is_relative_to(layout.root) else str(folder)


def catalog_folder(layout: Layout) -> Path:
    name = layout.catalog()
    return Path(__file__).parent / name if name in BUILT_IN else layout.root / name


def _require_catalog(folder: Path) -> None:
    if not any((folder / kind).is_dir() for kind in KINDS):
        raise InputError(
            f"{folder} is not a catalog. Give --catalog {' or '.join(BUILT_IN)}, or a folder with "
            f"{', '.join(f'{kind}/' for kind in KINDS)} in it."
        )


def spec_files(layout: Layout) -> dict[tuple[str, str], list[Path]]:
    """Each spec's files by kind and name: the catalog's, then the workspace's."""
    found: dict[tuple[str, str], list[Path]] = {}
    for kind in KINDS:
        for folder in (catalog_folder(layout), layout.root):
            for path in sorted((folder / kind).glob("[!.]*")):
                if path.suffix.lower() in (".yaml", ".yml"):
                    found.setdefault((kind, path.stem), []).append(path)
    return dict(sorted(found.items()))


def read_cohort(path: Path, raw: Path) -> CohortSpec:
    fields: dict[str, Any] = {"modality": "expression"} | read_yaml(path) | {"name": path.stem}
    known = module_names(modalities)
    if fields["modality"] not in known:
        raise InputError(f"{path.name}: modality: must be one of {', '.join(known)}.")
    spec: CohortSpec = validate(module_in(modalities, fields["modality"]).Cohort, fields, path, raw)
    studies = sorted({name.partition("_")[0] for name in module_names(settings)})
    if not set(spec.studies) <= set(studies):
        raise InputError(f"{path.name}: studies: each must be one of {', '.join(studies)}.")
    return spec


def _read_settings(paths: list[Path], raw: Path) -> Spec:
    """A workspace's file replaces only the top-level fields that it has."""
    path, known = paths[-1], module_names(settings)
    if path.stem not in known:
        raise InputError(f"{path.name} is not a study's settings: use one of {', '.join(known)}.")
    fields = {key: value for layer in paths for key, value in read_yaml(layer).items()}
    spec: Spec = validate(module_in(settings, path.stem).Settings, fields, path, raw)
    return spec


_READERS: dict[str, Callable[[list[Path], Path], Spec]] = {
    "cohorts": lambda paths, raw: read_cohort(paths[-1], raw),
    "references": lambda paths, raw: validate(
        ReferenceSpec, read_yaml(paths[-1]) | {"name": paths[-1].stem}, paths[-1], raw
    ),
    "studies": _read_settings,
}


def load_catalog(layout: Layout) -> Catalog:
    """Read every spec. One that is invalid never stops the others."""
    _require_catalog(catalog_folder(layout))
    catalog, files = Catalog(), spec_files(layout)
    if (count := sum(kind == "cohorts" for kind, _ in files)) > MAX_COHORTS:
        raise InputError(
            f"There are {count:,} cohorts, and a workspace takes {MAX_COHORTS:,}. Divide them among several."
        )
    for (kind, stem), paths in files.items():
        name = ""
        try:
            name = check_name(stem)
            getattr(catalog, kind)[name] = _READERS[kind](paths, layout.raw)
        except InputError as error:
            earlier = catalog.faults.get((kind, name), "")
            catalog.faults[kind, name] = f"{earlier} {kind}/{error if name else f'{paths[-1].name}: {error}'}".strip()
    return catalog
