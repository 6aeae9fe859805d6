"""The admin, where editors measure models and publish runs.

Start at `urls`. Views call `workflow`, and whatever takes long becomes one of the `jobs`.
"""
