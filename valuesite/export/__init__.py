"""The public site as plain files. docs/static-site.md explains the design."""
