"""One cohort spec per kind of data. A module is named after its `modality` and exports `Cohort`."""
