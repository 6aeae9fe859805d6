"""The exact study's pages. Start at `page.show`."""
