"""The files that people bring: batteries, protocols, rosters and tables.

Start at `battery.Battery.load`. Each YAML record is a `documents.Document`.
"""
