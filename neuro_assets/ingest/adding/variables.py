"""Proposing which of a table's columns are our variables."""

import re
from typing import Any

from neuro_assets.catalog.clinical import Column
from neuro_assets.ingest.adding.choices import Choices
from neuro_assets.ingest.adding.sheets import Sheet
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.dates import holds_date
from neuro_assets.ingest.text_table import find_column, name_key
from neuro_assets.ingest.vocabulary import VOCABULARIES

_STAGING = r"(ajcc|uicc|tnm|overall|final)?(patho?|pathologic(al)?|clin(ical)?|p|c)?"
_SECOND_CHOICE = re.compile(r"clin|^(group|class|pathology)$")
_HEADINGS = {
    "label": r"label|class|histology|histo|histotype|(histologic|histological|pathological|tumou?r)(type|diagnosis)"
    r"|diagnosis|cancertypedetailed|pathology(classification)?|group",
    "kind": r"kind|(sample|tissue|specimen)type|tissue|tumou?rnormal",
    "stage": rf"{_STAGING}(tnm|tumou?r|disease)?stage(atdiagnosis|pathologic(al)?|group(ing)?|diagnoses)?",
    **{
        letter: rf"{_STAGING}{letter}(stage|category)?|stage{letter}|p?tnm|ajcc.*pathologicp{letter}"
        for letter in "tnm"
    },
    "age": r"age(in)?(years?|yrs?|y|start)?|diagnosisage|ageat(diagnosis|dx|surgery|index|initial).*",
    "sex": r"(sex|gender)(\d|mf|fm|demographic)?",
    "smoking": r"(tobacco)?smok(ing|er)(status|history)?(indicator)?",
    "response": r"(best|clinical|treatment)?(overall)?response|responder|recist|bor",
    "treatment": r"treatment|therapy",
    "subtype": r"(molecular|expression)?subtype",
    "grade": r"(who|tumou?r|histologic(al)?)?grade",
    "gleason": r"gleason(score)?",
    "site": r"(primary|tumou?r|biopsy|tissue)?site",
    "batch": r"batch",
}


def propose_variables(sheet: Sheet, choices: Choices) -> tuple[dict[str, Any], list[str]]:
    """The `columns` of a spec's clinical table, and advice on columns whose heading fits but whose values do not.

    A column is proposed only under a usual heading, and only if its values are in the variable's vocabulary.
    """
    table = sheet.table
    found = {"patient": sheet.patient_column} if sheet.patient_column else {}
    advice = list(sheet.advice)
    for variable, heading in (_HEADINGS | choices.headings).items():
        if variable in choices.columns:
            continue
        headed = [name for name in table.cells.columns if re.fullmatch(heading, name_key(name))]
        if not all(map(table.has, "tnm")):  # alone, `n` is a row number and `t` a time
            headed = [name for name in headed if len(name_key(name)) > 1]
        headed.sort(key=lambda name: (name_key(name) != variable, bool(_SECOND_CHOICE.search(name_key(name)))))
        cells = {name: list(filter(None, table.values(Column(**_mapping(name, variable, choices))))) for name in headed}
        filled = [name for name in headed if cells[name] and not any(map(holds_date, set(cells[name])))]
        advice += [
            f"{name!r} holds dates, so it is not mapped." for name in headed if cells[name] and name not in filled
        ]
        if fitting := [name for name in filled if _fits(variable, cells[name])]:
            found[variable] = fitting[0]
        elif filled and variable != "kind":
            advice.append(
                f"{filled[0]!r} holds {some(sorted(cells[filled[0]]))}, but {variable} must be "
                f"{VOCABULARIES[variable].allowed}. Translate each value with --recode {variable}:VALUE=OURS."
            )
    for variable, name in choices.columns.items():
        if name and variable != "patient" and (column := find_column(table.cells.columns, name)):
            found[variable] = column
    columns = {v: _mapping(name, v, choices) if v in choices.recode else name for v, name in found.items()}
    return columns, advice


def _mapping(name: str, variable: str, choices: Choices) -> dict[str, Any]:
    return {"column": name, "recode": choices.recode.get(variable, {})}


def _fits(variable: str, cells: list[str]) -> bool:
    vocabulary = VOCABULARIES.get(variable)
    if variable == "kind":
        return all(map(VOCABULARIES[variable].read, cells))
    return vocabulary is None or vocabulary.covers(cells)
