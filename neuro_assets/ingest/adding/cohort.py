"""Adding a cohort to a workspace, or samples to a cohort. Nothing is written until every check has passed."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from neuro_assets.catalog.cohort import CohortSpec, check_name
from neuro_assets.catalog.load import read_cohort, spec_files
from neuro_assets.catalog.modalities.expression import Cohort
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.choices import Choices
from neuro_assets.ingest.adding.draft import DataOptions, Draft
from neuro_assets.ingest.adding.expression import draft_batch
from neuro_assets.ingest.adding.lung_labels import is_lung
from neuro_assets.ingest.adding.mapping import Proposal, propose
from neuro_assets.ingest.adding.sheets import find_sheets
from neuro_assets.ingest.adding.spec_file import load_for_editing, save, spec_text
from neuro_assets.ingest.adding.summary import describe
from neuro_assets.ingest.clinical import annotate
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.dates import holds_date
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.harmonize import FIRST_BATCH, harmonize
from neuro_assets.ingest.mutations import read_mutations
from neuro_assets.ingest.sample_ids import match_ids
from neuro_assets.warehouse.layout import Layout


@dataclass(frozen=True)
class Addition:
    """A spec that passed its checks, ready to be written."""

    layout: Layout
    path: Path
    fields: Any
    before: bytes | None
    """The spec that it replaces."""
    summary: list[str]

    def write(self) -> None:
        save(self.layout, self.path, self.fields, self.before)


def spec_path(layout: Layout, name: str, replacing: bool) -> Path:
    """Where a new cohort's spec goes. A name that is taken is refused, unless the cohort is to be replaced."""
    existing = spec_files(layout).get(("cohorts", check_name(name)), [])
    own = [path for path in existing if path.parent == layout.root / "cohorts"]
    if own and not replacing:
        raise InputError(f"There is a cohort {name} already. Use --append to add to it, or --replace to start it anew.")
    if existing and not replacing:
        raise InputError(f"The catalog has a cohort {name}. Choose another name, or use --replace to stand in for it.")
    return own[-1] if own else layout.root / "cohorts" / f"{name}.yaml"


def new_cohort(
    layout: Layout, path: Path, draft: Draft, about: dict[str, Any], choices: Choices, scratch: Path
) -> Addition:
    """A spec for `draft`, with the fields in `about` and a mapping of the clinical files."""
    choices = replace(choices, headings=draft.headings, lung=is_lung(draft.fields | about))
    proposals = _mapped(propose(find_sheets(choices, draft.samples, draft.own, {}), choices))
    leading = {key: about[key] for key in ("title", "disease") if key in about}
    fields = leading | {key: value for key, value in draft.fields.items() if key != "clinical"} | about
    entries = [proposal.entry for proposal in proposals if not proposal.is_empty]
    if clinical := [*entries, *draft.fields.get("clinical", ())]:
        fields["clinical"] = clinical
    found = annotate(draft.samples, _checked(layout, path, fields, scratch).clinical, draft.own)
    notes = draft.notes + _check_mutations(about.get("mutations"), draft.samples)
    before = path.read_bytes() if path.exists() else None
    return Addition(layout, path, fields, before, [*notes, *describe(proposals, found)])


def appended(
    layout: Layout,
    path: Path,
    data: Path | None,
    batch: str | None,
    options: DataOptions,
    about: dict[str, Any],
    choices: Choices,
) -> Addition:
    """The cohort's spec with a further batch of samples, further clinical tables, or the fields in `about`.

    The new tables come first, so that longer follow-up replaces the old.
    """
    if not path.exists():
        raise InputError(f"The workspace has no cohort {path.stem} of its own. Leave out --append to add it.")
    before, spec = path.read_bytes(), read_cohort(path, layout.raw)
    if not isinstance(spec, Cohort):
        raise InputError(f"Only expression cohorts can be appended to. Add all of {spec.name} again with --replace.")
    fields, genes = load_for_editing(before), GeneNames(shipped_table())
    fields.update(about)
    known = harmonize(spec, genes).samples
    samples, notes = list(known["sample"]), []
    if data:
        added = draft_batch(data, spec.expression, options, genes).samples
        entry = _batch_entry(spec, data, batch, options.sheet)
        if repeated := sorted(set(added) & set(samples)):
            raise InputError(f"{data.name} has repeated sample ids, which {spec.name} has already: {some(repeated)}.")
        fields["expression"].setdefault("batches", []).append(entry)
        notes = [f"{data.name}: {len(added):,} samples join the {len(samples):,} of {spec.name} as {entry['name']!r}."]
        samples = added + samples
    notes += _check_mutations(about.get("mutations"), samples)
    others = known[known["sample"] != known["patient"]]
    sheets = find_sheets(choices, samples, None, dict(zip(others["sample"], others["patient"], strict=True)))
    proposals = propose(sheets, replace(choices, lung=is_lung(fields)), fields.get("clinical", ()))
    for proposal in reversed(proposals):
        if not proposal.is_empty:
            fields.setdefault("clinical", []).insert(0, proposal.entry)
    found = harmonize(cast(Cohort, _checked(layout, path, fields, options.scratch)), genes)
    clinical = found.exclusions[found.exclusions["item"].isin([*samples, *found.samples["patient"]])]
    return Addition(layout, path, fields, before, [*notes, *describe(proposals, replace(found, exclusions=clinical))])


def _batch_entry(spec: Cohort, data: Path, name: str | None, sheet: str | None) -> dict[str, Any]:
    names = [FIRST_BATCH, *(batch.name for batch in spec.expression.batches)]
    name = name or f"batch_{len(names) + 1}"
    if name in names:
        raise InputError(f"{spec.name} has a batch {name!r} already. Give another name with --batch.")
    if holds_date(name):
        raise InputError("Dates are never stored, so a batch cannot be named by one. Give another name with --batch.")
    return {"name": name, "file": data} | ({"sheet": sheet} if sheet else {})


def _check_mutations(path: Path | None, samples: list[str]) -> list[str]:
    if path is None:
        return []
    sequenced = read_mutations(path, GeneNames(shipped_table())).sequenced
    if not (shared := match_ids(samples, sequenced)):
        raise InputError(f"No sample is shared with {path.name}: it has {some(sequenced[:3])}. Use the same ids.")
    return [f"{path.name}: {len(set(shared.values())):,} of its {len(sequenced):,} samples are in the cohort."]


def _mapped(proposals: list[Proposal]) -> list[Proposal]:
    """The data file's own annotation goes unmentioned if nothing in it is of use."""
    return [proposal for proposal in proposals if proposal.sheet.fields or not proposal.is_empty or proposal.advice]


def _checked(layout: Layout, path: Path, fields: Any, scratch: Path) -> CohortSpec:
    """The spec as a run would read it, but with the user's files where they are now."""
    trial = scratch / path.name
    trial.write_bytes(spec_text(fields, lambda file: f"raw:{file}"))
    return read_cohort(trial, layout.raw)
