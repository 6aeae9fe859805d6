"""A run's way to the public: build, check, verify, publish, import and export.

Start at `publishing.publish` or `verification.verify`.
"""
