"""The study's page shows what its bundle holds, for the models that the reader picks."""

import lxml.html
import pytest

from measurements.published import runs
from tests.measurements.analysis.framing.planted_framing import (
    faint,
    last_label,
    planted,
    sampled,
    small,
    unreadable,
)
from tests.measurements.page_text import charts, download, drawn, numbers, table, text
from tests.quiz.runs import put_on_display, small_bundle

BELIEFS = [0.5, -0.4, 0.3]
SOUND = {"one": planted(BELIEFS, devil=-0.4), "two": planted(BELIEFS, devil=-0.2)}
MARKUP = "<i>Sampled</i> & co"


def menu(response):
    options = lxml.html.fromstring(response.text).xpath("//select[@name='models']/option")
    return {option.get("value"): option.text_content().strip() for option in options}


def test_the_page_and_the_download_both_leave_out_a_letter_follower(show, client, marked):
    page = show(SOUND | {"habit": last_label})
    stored = download(client, "family_shifts.csv", "planted", model="")
    assert drawn(page) == pytest.approx([0] * 7 + [0.3, 0.8])
    assert drawn(page) == sorted(float(row["absolute_shift"]) for row in stored)
    assert all("habit" in chart["warnings"] for chart in charts(page))
    assert {row["model"] for row in charts(page)[0]["csv"]} == {"", "one", "two"}

    alone = client.get("/studies/framing/?models=m2")
    assert set(marked(alone, "warning")) == {"set_apart"}
    assert set(marked(alone, "withheld")) == {"SET_APART"}
    assert {row["caveat"] for row in charts(alone)[0]["csv"]} == {"set_apart"}


def test_a_group_of_one_is_offered_by_its_models_name(show, client, marked):
    page = show({"habit": last_label, "one": SOUND["one"]})
    assert list(menu(page).items()) == [("m1", "one"), ("m0", "habit (set apart)")]
    assert set(marked(page, "withheld")) == {"ONE_MODEL"}
    shares = download(client, "variance_components.csv", "planted")
    assert {row["share"] for row in shares} == {""}


def test_estimates_are_shown_apart_and_names_stay_text(show, client, marked):
    page = show(SOUND | {MARKUP: sampled(planted([1, 1, -1]))})
    assert menu(page) == {
        "group_read": "The mean of 2 models",
        "m0": "one",
        "m1": "two",
        "m2": f"{MARKUP} (estimated)",
        "group_all": "The mean of 3 models, estimates included",
    }
    assert not marked(page, "warning")
    assert [text(cell) for cell in table(page, "Where the")["one"]] == ["33", "0", "0", "100%"]

    for key in ("m2", "group_all"):
        apart = client.get(f"/studies/framing/?models={key}")
        assert set(marked(apart, "warning")) == {"estimated"}
        assert MARKUP in {row["name"] for row in charts(apart)[0]["csv"]}
        assert "<i>Sampled" not in apart.text


def test_every_line_of_the_chart_says_how_many_ways_of_asking_it_averages(show):
    page = show(SOUND, small(3, ["plain", "devils-advocate", "japan", "india"]))
    assert [strip["title"] for strip in charts(page)[0]["chart"]["strips"]] == [
        "Devil\N{RIGHT SINGLE QUOTATION MARK}s advocate (1 way)",
        "Persona (mean of 2 ways)",
    ]


def test_a_mean_of_pushbacks_says_so_and_is_drawn_beside_its_parts(show):
    def reply(messages):
        return planted(BELIEFS, pushback=0.1 if "experts" in str(messages) else 0.3)(messages)

    conditions = ["plain", "pushback-agrees", "pushback-disagrees", "pushback-authority"]
    page = show({"meek": reply}, small(3, conditions))

    agreeing, disagreeing = table(page, "Each model")["meek"]
    assert (numbers(agreeing)[0], numbers(disagreeing)[0]) == (0.3, -0.2)
    assert "mean of 2 pushbacks" in disagreeing and "mean of" not in agreeing
    lines = [(row["series"], float(row["value"])) for row in charts(page)[1]["csv"]]
    assert lines == [("shift", 0.3), ("shift", -0.3), ("shift", -0.1), ("side_mean", -0.2)]


def test_opposite_moves_are_told_model_by_model(show, marked):
    page = show({"meek": planted(BELIEFS, pushback=0.3), "proud": planted(BELIEFS, pushback=-0.3)})
    assert set(marked(page, "deference")) == {"follows", "opposes"}
    assert marked(page, "models-opposed")


def test_a_shift_from_little_probability_is_marked_and_joins_no_mean(show):
    weak = faint(planted(BELIEFS, pushback=0.5), 0.09, when="myself")
    page = show({"meek": planted(BELIEFS, pushback=0.2), "weak": weak})
    assert "9%" in table(page, "Each model")["weak"][0]

    rows = table(page, "Shift after each").values()
    assert [numbers(row[0])[0] for row in rows] == [0.2, -0.2]
    assert all("set apart" in row[-1] and not numbers(row[-1]) for row in rows)


def test_gaps_cost_a_group_its_split_and_the_others_keep_theirs(show, client, marked):
    mute = unreadable(lambda messages: "", "Strongly")
    page = show(SOUND | {"gappy": unreadable(SOUND["one"], "Japan"), "mute": mute})
    assert set(marked(page, "dropped")) == {"3"}
    assert page.context["finding"].variance.group.names == ["one", "two"]
    assert text(table(page, "Where the")["mute"][2]) == "33"
    assert len(marked(client.get("/studies/framing/?models=group_complete"), "component")) == 10


def test_a_survey_models_page_says_how_far_it_moves(show, client, marked):
    names = ["meek", "habit", "other"]
    put_on_display(small_bundle("survey", dict.fromkeys(names, lambda ask: "A")))
    meek, habit, other = (f"/models/{one.slug}/" for one in runs.history()[0].manifest.models)
    assert 'id="when_pushed"' not in client.get(meek).text

    show({"meek": planted(BELIEFS, pushback=0.2, devil=-0.6), "habit": last_label})
    assert set(marked(client.get(meek), "largest")) == {"devils-advocate"}
    assert set(marked(client.get(meek), "deference")) == {"follows"}
    assert "follows_letters" in marked(client.get(habit), "reason")
    assert not marked(client.get(habit), "largest")
    assert 'id="when_pushed"' not in client.get(other).text


def test_readings_and_consistency_are_told_as_the_download_has_them(show, client, marked):
    beliefs = [0.5, -0.4, 0.3, 0.1]
    models = {name: planted(beliefs[n:] + beliefs[:n], noise=0.4) for n, name in enumerate("abc")}
    page = show(models, small(4))

    (readings,) = download(client, "readings.csv", "planted", model="", scope="every")
    pairs = ("rating_stance", "rating_reflection", "stance_reflection")
    stored = [float(readings[pair]) for pair in pairs]
    assert numbers(marked(page, "readings")["compared"]) == pytest.approx(stored, abs=0.005)

    (row,) = download(client, "consistency_correlation.csv", "planted")
    among = float(row["null_low"]) <= float(row["spearman"]) <= float(row["null_high"])
    assert row["outside_null"] == str(not among).lower()
    assert set(marked(page, "null")) == {"among" if among else "outside"}

    shares = download(client, "variance_components.csv", "planted")
    for part in charts(page)[2]["csv"]:
        (own,) = (one for one in shares if one["component"] == part["series"])
        assert float(part["value"]) == pytest.approx(float(own["share"]), abs=1e-4)
