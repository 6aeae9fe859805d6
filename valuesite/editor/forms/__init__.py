"""The forms of a run's way from idea to published."""

from valuesite.editor.forms.asking import AskingForm
from valuesite.editor.forms.base import Form, Paragraph, as_form_error
from valuesite.editor.forms.fields import (
    EmbedderField,
    ModelsField,
    RunName,
    free_name,
    offer_embedder,
)
from valuesite.editor.forms.opening import (
    ExtensionForm,
    NewRunForm,
    NewStudyForm,
    NewSurveyForm,
    OpeningForm,
)
from valuesite.editor.forms.runs import (
    AgainForm,
    BundleForm,
    CapForm,
    EmbedderForm,
    MoreModelsForm,
    ReasonForm,
    RepliesForm,
)

__all__ = [
    "AgainForm",
    "AskingForm",
    "BundleForm",
    "CapForm",
    "EmbedderField",
    "EmbedderForm",
    "ExtensionForm",
    "Form",
    "ModelsField",
    "MoreModelsForm",
    "NewRunForm",
    "NewStudyForm",
    "NewSurveyForm",
    "OpeningForm",
    "Paragraph",
    "ReasonForm",
    "RepliesForm",
    "RunName",
    "as_form_error",
    "free_name",
    "offer_embedder",
]
