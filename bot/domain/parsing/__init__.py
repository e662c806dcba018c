"""Parsers for what members type: option lists, percentages, times and schedules."""
