"""Each sentence on who asked the models is read here, and nowhere else."""

from dataclasses import replace
from datetime import date

import lxml.html
import pytest
from django.template.loader import render_to_string
from django.utils import translation

from collection.inputs.credit import PROJECT
from measurements.analysis.survey.rows import SideRow
from measurements.published.credit import Askers
from quiz.asking import Agreement, Asking, LeftOut
from quiz.wording import SourceWords

DAY = date(2026, 3, 4)
OFTEN = {"asks": 24, "phrasings": 3, "orders": 2}
ONCE = {"asks": 1, "phrasings": 1, "orders": 1}
SOURCE = SourceWords("A & <B>", "in spring", "In German.", "Ten of 60.", "Ames 2026.", "CC BY")

UNSTATED = Asking(4, False, False, False, DAY, DAY, **OFTEN, source=None)
LOCAL = replace(UNSTATED, all_local=True)
HOSTED = replace(UNSTATED, all_hosted=True, any_hosted=True)
IMPORTED = replace(HOSTED, first_day=None, last_day=None, **ONCE, source=SOURCE)
EXAMPLE = replace(LOCAL, askers=Askers(this_site=False, others=[PROJECT]))

SENTENCES = [
    ("at_a_glance", LOCAL, "4 open models."),
    ("at_a_glance", HOSTED, "4 hosted models."),
    ("at_a_glance", replace(IMPORTED, through_api=False), "4 models."),
    ("at_a_glance", UNSTATED, "4 models."),
    ("at_a_glance", LOCAL, "We asked each question 24 times."),
    ("at_a_glance", IMPORTED, "Each was asked each question once."),
    ("caveat", LOCAL, "Measured by this site."),
    ("caveat", EXAMPLE, "Measured by the valuesite contributors."),
    ("caveat", LOCAL, "These are open models, not ChatGPT, Claude or Gemini."),
    ("caveat", replace(LOCAL, models=1), "This is an open model, not ChatGPT"),
    ("caveat", HOSTED, "Each model was measured through its API"),
    ("caveat", UNSTATED, "No model in this run is recorded as a hosted one"),
    ("caveat", IMPORTED, "A & <B> asked the models, not this site. In German."),
    ("caveat", replace(IMPORTED, source=replace(SOURCE, by="")), "Others asked the models"),
    ("when_and_how", LOCAL, "The models were asked on 4 Mar 2026."),
    ("when_and_how", replace(LOCAL, last_day=date(2026, 4, 1)), "between 4 Mar 2026 and 1 Apr"),
    ("when_and_how", IMPORTED, "When they were asked: in spring."),
    ("when_and_how", LOCAL, "Each was asked each question 24 times."),
    ("when_and_how", IMPORTED, "Each was asked each question once."),
    ("when_and_how", LOCAL, "Each question had 3 wordings."),
    ("when_and_how", LOCAL, "The options were shown both ways round."),
    ("when_and_how", IMPORTED, "The order of the options was not varied."),
    ("in_full", LOCAL, "The models were asked in English."),
    ("in_full", IMPORTED, "A chat app built on one of these models may answer differently."),
    ("in_full", IMPORTED, "Ten of 60. Source: Ames 2026. Licence: CC BY."),
]
AGREEMENT = Agreement(
    unanimous=SideRow("unanimous", 11, 22, 43, 22 / 43),
    makers=SideRow("makers", 11, 11, 20, 11 / 20),
    siblings=SideRow("siblings", 4, 34, 43, 34 / 43),
    left_out=[LeftOut("Elm", 50, 60)],
)


def words(template, **context):
    markup = render_to_string(f"quiz/asking/{template}.html", context)
    return " ".join(lxml.html.fromstring(f"<div>{markup}</div>").text_content().split())


@pytest.mark.parametrize(("template", "asking", "sentence"), SENTENCES)
def test_a_sentence_on_the_asking(template, asking, sentence):
    assert sentence in words(template, asking=asking)


@pytest.mark.parametrize(
    "sentence",
    [
        "Of the 43 questions that all these models answered, they were all on one side on 22.",
        "models of different makers share a side 55% of the time.",
        "Close versions of one model share a side 79% of the time (34 of 43).",
        "Elm chose no option on 50 of 60 questions, and is not offered as a match.",
    ],
)
def test_a_sentence_on_agreement(sentence):
    assert sentence in words("agreement", agreement=AGREEMENT)


@pytest.mark.parametrize(
    ("asking", "ending"),
    [
        (LOCAL, "The models were asked in English."),
        (replace(LOCAL, in_english=False), "The models were asked in the original language."),
        (replace(LOCAL, in_english=False, untranslated=False), "Claude or Gemini."),
    ],
)
def test_a_translated_page_names_no_language_that_the_run_does_not_show(asking, ending):
    assert words("caveat", asking=asking, translated=True).endswith(ending)


def test_counts_that_rest_on_too_little_say_nothing():
    assert words("agreement", agreement=Agreement(None, None, None, [])) == ""


def test_a_share_is_translated_with_its_sign():
    with translation.override("es"):
        assert "el 55 % de las veces" in words("agreement", agreement=AGREEMENT)
