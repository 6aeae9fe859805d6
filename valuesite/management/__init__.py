"""The commands that run a site, and those that add the admin's records to an app's own."""
