"""The opinions study's pages. Start at `page.show`."""
