"""The pages of a run whose options were shuffled for each ask."""

import io

import pytest
from django.core.management import call_command

from tests.collection.runs.test_real_tables import OPTIONS, SOURCE, Importer, shuffled_rows
from tests.measurements.page_text import links, text
from tests.measurements.pages.survey.test_designs import TOP, read

PATHS = [*TOP, "models/reader/", "models/first/", "dimensions/trait-0/", "questions/q0/"]
# What holds only of a full grid with rows left out.
OF_A_GRID = [r"Every question is asked with", r"2 option orders", r"missing from", r"has no row"]


def publish(tmp_path, rows):
    for row in rows:
        index = OPTIONS.index(row.pop("answer"))
        row["reply"] = "ABCDE"[index if row["order"] == 1 else 4 - index]
    Importer(tmp_path).rows(rows, *SOURCE)
    call_command("publish", "run", "--quiz", "traits", stdout=io.StringIO(), stderr=io.StringIO())


@pytest.mark.parametrize("repeats", [1, 5])
def test_no_page_takes_the_other_order_for_missing(client, db, tmp_path, repeats):
    publish(tmp_path, shuffled_rows(repeats))
    pages = dict(zip(PATHS, read(client, "run", PATHS, OF_A_GRID), strict=True))
    assert "The options were shuffled." in pages["methodology/"]

    question = client.get("/runs/run/questions/q0/")
    cells = [url for url in links(question.text) if "/q0/reader/" in url]
    replies = [text(client.get(url)) for url in cells]
    assert replies and not any("holds no replies" in one for one in replies)
    if repeats > 1:
        assert sum(one.count("Repeat ") for one in replies) == repeats
        assert "5 repeats, with the options shuffled for each ask" in pages[""]
        assert "one order may have more squares" in pages["questions/q0/"]
        assert "how a question’s 5 replies differ" in pages["methodology/"]


def test_the_pages_of_questions_that_stand_alone_and_were_asked_once(client, db, tmp_path):
    load = Importer(tmp_path)
    load.items.write_text("id,text,options\nq0,Cars?,No / Yes\nq1,Trams?,No / Yes")
    table = "model,question,order,answer\nelm,q0,1,Yes\nelm,q1,2,No\nfir,q0,2,No\nfir,q1,1,No"
    load.file("answers.csv", table, *SOURCE)
    call_command("publish", "run", "--quiz", "city", stdout=io.StringIO(), stderr=io.StringIO())

    paths = [*TOP, "models/elm/", "questions/q0/"]
    assert len(list(read(client, "run", paths, [*OF_A_GRID, "Missing”"]))) == len(paths)
