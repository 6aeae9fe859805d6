"""The deliberation study's pages. Start at `page.show`."""
