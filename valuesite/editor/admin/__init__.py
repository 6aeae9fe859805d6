"""The admin's plain lists and forms.

Runs have none: they change only through the workflow's views.
"""

from django.contrib import admin
from django_tasks_db.admin import DBTaskResult

from valuesite.editor.admin import records, roster, setup

__all__ = ["records", "roster", "setup"]

# Release 0.1.0 had these in `setup`.
vars(setup).update(CandidateForm=roster.CandidateForm, CandidateAdmin=roster.CandidateAdmin)

admin.site.unregister(DBTaskResult)
