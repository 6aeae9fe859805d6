"""The files that people bring: batteries, protocols, rosters and tables.

Start at `items.load_battery`. Each YAML record is a `documents.Document`, and every table is read
through `tables.Table`.
"""
