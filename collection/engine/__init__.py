"""Sends a run's pending asks, and stores every response.

Start at `steps.collect`, which the command and the admin both call. `spending` says whether a
request may be sent, `collector` is the loop that sends them, and `ledger` holds them to the cap.
"""
