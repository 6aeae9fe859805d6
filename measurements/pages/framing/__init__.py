"""The framing study's pages. Start at `page.show`."""
