"""What the answers mean, and the pages that show it to researchers.

Start at `release.publishing.publish` for the figures, and at `routes` for the pages.
"""
