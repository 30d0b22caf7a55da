"""Dagster: assets, checks, the planner, the schedule and the sensor."""
