"""The workflow's pages, which the admin site mounts behind its sign-in."""

from typing import Any

from valuesite.editor.models import JobKind
from valuesite.editor.views import opening, preview, publishing, questions, runs, studies

ROUTES: list[tuple[str, Any, str, dict[str, Any]]] = [
    ("new-run/", opening.new_run, "new-run", {}),
    ("studies/", studies.show_all, "studies", {}),
    ("studies/<design>/", studies.new_study, "new-study", {}),
    ("studies/<design>/<file>", studies.download, "study-file", {}),
    ("upload/", opening.upload, "upload", {}),
    ("upload/prompts.csv", opening.prompts, "prompts", {}),
    ("upload/<int:number>/", opening.uploaded, "uploaded", {}),
    ("runs/<name>/", runs.run, "run", {}),
    ("runs/<name>/extend/", opening.extend, "extend", {}),
    ("runs/<name>/models/", runs.more_models, "more-models", {}),
    ("runs/<name>/models/<slug>/", runs.member, "member", {}),
    ("runs/<name>/price/", runs.begin, "price", {"kind": JobKind.PLAN}),
    ("runs/<name>/collect/", runs.begin, "collect", {"kind": JobKind.COLLECT}),
    ("runs/<name>/embeddings/", runs.embeddings, "embeddings", {}),
    ("runs/<name>/pause/", runs.pause, "pause", {}),
    ("runs/<name>/retry/", runs.retry, "retry", {}),
    ("runs/<name>/reread/", runs.begin, "reread", {"kind": JobKind.REREAD}),
    ("runs/<name>/check/", runs.begin, "check", {"kind": JobKind.CHECK}),
    ("runs/<name>/delete/", runs.delete, "delete", {}),
    ("runs/<name>/review/", publishing.review, "review", {}),
    ("runs/<name>/publish/", publishing.publish, "publish", {}),
    ("runs/<name>/roll-back/", publishing.roll_back, "roll-back", {}),
    ("runs/<name>/withdraw/", publishing.withdraw, "withdraw", {}),
    ("preview/<name>/", preview.preview, "preview", {}),
    ("preview/<name>/<path:rest>", preview.preview, "preview", {}),
    ("questions/", questions.questions, "questions", {}),
    ("questions/<id>/", questions.question, "question", {}),
    ("questions/<id>/remove/", questions.remove_question, "remove-question", {}),
    ("new-question/", questions.new_question, "new-question", {}),
    ("battery/", questions.replace, "battery", {}),
    ("battery.yaml", questions.download, "battery-file", {}),
]
