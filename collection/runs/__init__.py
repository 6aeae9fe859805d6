"""A run's life in the database: opened, planned, carried, read and exported as records.

Start at `opening.start_run`, then `planning.add_models`.
"""
