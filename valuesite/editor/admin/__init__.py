"""The admin's plain lists and forms.

Runs have none: they change only through the workflow's views.
"""

from valuesite.editor.admin import records, roster, setup

__all__ = ["records", "roster", "setup"]
