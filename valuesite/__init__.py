"""The site as a whole: settings, the server and the admin.

Start at `cli.main`, or at `api` from a notebook.
"""
