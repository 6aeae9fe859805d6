"""The exact study's page."""

from django.template.loader import render_to_string

from collection.designs.exact import Design, condition
from measurements.analysis.exact.analysis import DICTIONARY
from measurements.bundles.formats import Row
from measurements.pages.exact import effects, scores
from measurements.pages.exact.survey import surveyed_model
from measurements.pages.parts.switches import Choice
from measurements.pages.studies.model_names import model_names
from measurements.pages.studies.page import StudyPage
from measurements.pages.studies.replies import Labels


def show(page: StudyPage) -> Row:
    design = page.study

    # It opens on a model that is not set apart, if there is one.
    names = sorted(model_names(page).values(), key=lambda model: model.set_apart)
    model_picker = page.picker("model", [Choice(one.slug, one.name, one) for one in names])
    pool_picker = page.picker("pool", [Choice("sound"), Choice("all")])
    surveyed = surveyed_model(page)

    pickers = [model_picker]
    if page.screening.models:
        pickers.append(pool_picker)
    if surveyed:
        pickers.append(surveyed.picker)

    first_cell = design.crossed()[0]
    model = model_picker.chosen.value
    return page.state(*DICTIONARY.figure_tables, pickers=pickers) | {
        "statements": [(item, design.statement(item, first_cell)) for item in design.items],
        "first_prompt": next(design.expand(page.published.protocol)).messages,
        "model_scores": scores.model_scores(page),
        "cells": scores.cell_lines(page),
        "pool_picker": pool_picker,
        "effects": effects.pooled_effects(page, with_set_apart=pool_picker.moved),
        "model_picker": model_picker,
        "own_effects": effects.own_effects(page, model.key),
        "items": scores.item_lines(page, model.key),
        "surveyed": surveyed,
    }


def labels(design: Design) -> Labels:
    questions = {}
    for number, item in enumerate(design.items, 1):
        questions[item.id] = render_to_string("studies/labels/statement.html", {"number": number})

    conditions = {condition(cell): ", ".join(cell.values()) for cell in design.crossed()}
    return {"question": questions, "condition": conditions}
