"""A comparison's summary as plain text, for the commands."""

from django.template.loader import render_to_string

from measurements.analysis.changes.summary import Summary


def summary_text(summary: Summary) -> str:
    rendered = render_to_string("history/terminal.html", {"summary": summary})
    return "\n".join(line.strip() for line in rendered.splitlines() if line.strip())
