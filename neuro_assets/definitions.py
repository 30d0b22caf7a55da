"""The Dagster code location, for the workspace that `NEURO_ASSETS_DATA` names (by default, `data`)."""

import dagster as dg

from neuro_assets.orchestration.automation import automation
from neuro_assets.orchestration.project import load_project
from neuro_assets.warehouse.layout import Layout

defs = dg.Definitions.merge(load_project(Layout.at()).definitions, automation(Layout.at()))
