"""Sends a run's pending asks, and stores every response.

Start at `steps.collect`, which the command and the admin both call. The loop is in `collector`.
"""
