"""From sample ids and a spec's clinical tables to samples, variables and outcomes, whatever the modality."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from neuro_assets.catalog.clinical import Benefit, ClinicalTable, Column
from neuro_assets.errors import InputError
from neuro_assets.ingest.clinical_tables import Joined, join
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.dates import holds_date
from neuro_assets.ingest.outcomes import FollowUp, read_follow_up, settle
from neuro_assets.ingest.sample_ids import parse_barcode
from neuro_assets.ingest.vocabulary import VOCABULARIES, fold

SAMPLE_COLUMNS = ("patient", "label", "stage", "kind")


@dataclass(frozen=True)
class Annotation:
    """What is known about a cohort's samples."""

    samples: pd.DataFrame
    """sample, patient, label, stage, kind: the samples that the spec keeps, in the order given."""
    clinical: pd.DataFrame
    """sample, variable, value: the other mapped variables, where they are known."""
    outcomes: pd.DataFrame
    """patient, endpoint, days, event."""
    exclusions: pd.DataFrame
    """item, reason."""
    notes: list[str]
    """What matched, and the rules that were applied."""


def annotate(samples: Sequence[str], tables: Sequence[ClinicalTable], own: pd.DataFrame | None = None) -> Annotation:
    """Join `tables` to the `samples` of a data file, and bring what they map to one vocabulary.

    `own` is text that came with the data, such as label rows in its header, indexed by sample. A table without a `file`
    maps its columns.
    """
    cohort = _Cohort(list(samples))
    for table in tables:
        patients = {sample: cohort.patient(sample) for sample in cohort.samples}
        cohort.add(table, join(table, patients, own))
    return cohort.finish()


def exclusion_frame(exclusions: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Pairs of item and reason as a table, each once."""
    return pd.DataFrame(list(dict.fromkeys(exclusions)), columns=["item", "reason"], dtype=object)


def _names_normal_tissue(label: str) -> bool:
    """As a label, `benign` or `N` may be a class of tumour."""
    return "normal" in fold(label) and VOCABULARIES["kind"].read(label) == "normal"


@dataclass
class _Cohort:
    """What the tables read so far say about the samples that are still in."""

    samples: list[str]
    values: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    follow_up: dict[str, list[dict[str, list[FollowUp | str]]]] = field(default_factory=lambda: defaultdict(list))
    """By endpoint, then for each table in order, the records of each sample."""
    judged: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each column under `keep`, the samples that some table with that filter describes."""
    unmatched: dict[str, str] = field(default_factory=dict)
    """By variable, the error to raise if no other table gives it a value."""
    benefits: dict[str, Benefit] = field(default_factory=dict)
    exclusions: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def patient(self, sample: str) -> str:
        name = self.values["patient"].get(sample, sample)
        barcode = parse_barcode(name)
        return barcode.patient if barcode else name

    def add(self, table: ClinicalTable, joined: Joined) -> None:
        if table.file:
            self.notes.append(joined.summary(len(self.samples)))
        self._filter(table, joined)
        joined = joined.only(self.samples)
        for variable, column in table.columns.items():
            if column.benefit:
                self.benefits[variable] = column.benefit
            else:
                self.values[variable] = self._read(variable, column, joined) | self.values[variable]
        for endpoint, outcome in table.outcomes.items():
            by_row = read_follow_up(joined.table, outcome, joined.ids)
            records = {sample: [by_row[row] for row in rows] for sample, rows in joined.rows.items()}
            for sample, found in records.items():
                if len(set(found)) > 1:
                    joined.refuse_repeat(sample)
            self.follow_up[endpoint].append(records)

    def _filter(self, table: ClinicalTable, joined: Joined) -> None:
        for wanted, filters in ((True, table.keep), (False, table.drop)):
            for column, values in filters.items():
                listed = joined.table.among(column, values)
                reason = f"sample dropped: its {column} is {'not ' * wanted}{' or '.join(values)}"
                leaving = [sample for sample, rows in joined.rows.items() if listed[rows].any() != wanted]
                if len(leaving) == len(joined.rows):
                    there = some((cell for cell in sorted(joined.table.text(column)) if not holds_date(cell)), 30)
                    raise InputError(f"{joined.table.name}: the filter on {column!r} leaves no sample. It has {there}.")
                self._drop(leaving, reason)
                if wanted:
                    self.judged[column].update(joined.rows)

    def _drop(self, leaving: Iterable[str], reason: str) -> None:
        gone = set(leaving)
        self.exclusions += [(sample, reason) for sample in self.samples if sample in gone]
        self.samples = [sample for sample in self.samples if sample not in gone]

    def _read(self, variable: str, column: Column, joined: Joined) -> dict[str, str]:
        if column.constant:
            return dict.fromkeys(joined.rows, self._terms(variable, [column.constant], "The constant")[column.constant])
        cells = joined.table.values(column)
        terms = self._terms(variable, [cell for cell in cells if cell], f"{joined.table.name}: {some(column.column)}")
        if not terms and (column.extract or column.recode):
            there = some((cell for cell in joined.table.first(column.column) if cell and not holds_date(cell)), 20)
            self.unmatched[variable] = (
                f"{joined.table.name}: the mapping of {variable} matches nothing in {some(column.column)}. "
                f"It has {there or 'no values'}."
            )
        values = {}
        for sample, rows in joined.rows.items():
            distinct = sorted({terms.get(cells[row], "") for row in rows} - {""})
            if len(distinct) > 1 and not column.combine:
                joined.refuse_repeat(sample)
                self.exclusions.append((sample, f"{variable} left empty: repeated patient whose rows disagree"))
            elif distinct:
                values[sample] = " + ".join(distinct)
        return values

    def _terms(self, variable: str, cells: list[str], where: str) -> dict[str, str]:
        """Our term for each cell. Without a vocabulary, spellings that differ in case take the commonest."""
        if variable == "patient":
            return {cell: cell for cell in cells}
        counts = Counter(sorted(cells))
        if any(map(holds_date, counts)):
            raise InputError(
                f"{where} holds dates, which are never stored. They can only be an outcome's start or end."
            )
        if not (vocabulary := VOCABULARIES.get(variable)):
            commonest = {fold(cell): cell for cell, _ in reversed(counts.most_common())}
            return {cell: commonest[fold(cell)] for cell in counts}
        terms = {cell: vocabulary.read(cell) for cell in counts}
        unread = [cell for cell in cells if terms[cell] is None]
        fault = f"{where} holds {some(sorted(unread))}, where {variable} must be {vocabulary.allowed}."
        if unread and (variable == "kind" or not vocabulary.covers(cells)):
            raise InputError(f"{fault} Translate the values with `recode`, or map the column under another name.")
        if unread:
            self.notes.append(f"{fault} It is left empty in {len(unread)} of {len(cells)} rows.")
        return {cell: term or "" for cell, term in terms.items()}

    def finish(self) -> Annotation:
        for variable, fault in self.unmatched.items():
            if not self.values[variable]:
                raise InputError(fault)
        for column, judged in self.judged.items():
            self._drop(set(self.samples) - judged, f"sample dropped: no clinical table gives its {column}")
        if not self.samples:
            raise InputError("The clinical tables' `keep` and `drop` together leave no sample.")
        samples = pd.DataFrame([self._describe(sample) for sample in self.samples], columns=["sample", *SAMPLE_COLUMNS])
        outcomes = self._outcomes(samples)
        for variable, benefit in self.benefits.items():
            self.values[variable] = self._benefit(benefit, outcomes) | self.values[variable]
        clinical = [
            (sample, variable, self.values[variable][sample])
            for sample in self.samples
            for variable in sorted(self.values.keys() - SAMPLE_COLUMNS)
            if self.values[variable].get(sample)
        ]
        tumours = samples.loc[samples["kind"] != "normal", "patient"]
        if (repeated := tumours[tumours.duplicated()]).size:
            self.notes.append(f"Patients with several tumour samples have one outcome each: {some(repeated, 10)}.")
        rows = [(patient, endpoint, *record) for (endpoint, patient), record in sorted(outcomes.items())]
        return Annotation(
            samples,
            pd.DataFrame(clinical, columns=["sample", "variable", "value"]),
            pd.DataFrame(rows, columns=["patient", "endpoint", "days", "event"]).astype({"days": float, "event": bool}),
            exclusion_frame(self.exclusions),
            self.notes,
        )

    def _describe(self, sample: str) -> tuple[str | None, ...]:
        label, stage, kind = (self.values[variable].get(sample) or None for variable in ("label", "stage", "kind"))
        barcode = parse_barcode(sample)
        kind = (barcode and barcode.kind) or kind or "tumour"
        if kind == "normal" or _names_normal_tissue(label or ""):
            label, stage, kind = "normal", None, "normal"
        return sample, self.patient(sample), label, stage, kind

    def _outcomes(self, samples: pd.DataFrame) -> dict[tuple[str, str], FollowUp]:
        outcomes = {}
        with_tumour = set(samples.loc[samples["kind"] != "normal", "patient"])
        samples_of = defaultdict(list)
        for sample, patient in zip(samples["sample"], samples["patient"], strict=True):
            samples_of[patient].append(sample)
        for patient, group in sorted(samples_of.items()):
            for endpoint, tables in self.follow_up.items():
                found = [[record for sample in group for record in table.get(sample, ())] for table in tables]
                settled = [settle(records) for records in found if records] or [(None, "not in the clinical table")]
                record, remark = next((pair for pair in settled if pair[0]), settled[0])
                if record and patient not in with_tumour:
                    self.exclusions.append((patient, f"{endpoint} outcome dropped: the patient has only normal tissue"))
                elif record:
                    outcomes[endpoint, patient] = record
                if remark and patient in with_tumour:
                    self.exclusions.append((patient, f"{endpoint} {'row' if record else 'outcome'} dropped: {remark}"))
        return outcomes

    def _benefit(self, benefit: Benefit, outcomes: dict[tuple[str, str], FollowUp]) -> dict[str, str]:
        if benefit.endpoint not in self.follow_up:
            raise InputError(f"`benefit` needs the endpoint {benefit.endpoint!r}, which no clinical table maps.")
        self.notes.append(f"A responder is a patient with no {benefit.endpoint} event for {benefit.days:g} days.")
        values = {}
        for sample in self.samples:
            days, event = outcomes.get((benefit.endpoint, self.patient(sample)), (0.0, False))
            if days >= benefit.days or event:
                values[sample] = "responder" if days >= benefit.days else "non-responder"
        return values
