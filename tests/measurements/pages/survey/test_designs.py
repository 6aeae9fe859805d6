"""The pages of runs with other questions and designs than the shipped protocol's."""

import re

import pytest
from django.conf import settings
from django.core.management import call_command

from collection.inputs.items import load_battery
from tests.measurements.analysis.survey import instrument
from tests.measurements.page_text import drawn, lede, links, numbers, table, text
from tests.measurements.pages.survey.runs import show_design
from tests.quiz.runs import put_on_display, small

TOP = ["", "models/", "models/?basis=quiz", "compare/", "compare/?basis=quiz", "measurements/"]
TOP += ["methodology/", "data/", "dimensions/", "questions/", "replies/"]
PATHS = [*TOP, "models/m1/", "models/m6/?basis=quiz", "dimensions/care/", "dimensions/lone/"]
PATHS += ["dimensions/order/?basis=quiz", "questions/c3/", "questions/lone/"]
# What no page may say of a run that lacks it.
ORDERS = r"Order 2(?! questions)|Options as written|Options reversed|[Ee]xtra when [a-z ]*reversed"
WORDINGS = r"[Rr]eword|\bother wording"
REPEATS = r"Asked again|very same prompt"
EXIT = r"ABSTAIN|no exit was offered|[Ss]econd answers"
VERDICTS = r"resolved|clearly"
LACKS = {
    "once": [ORDERS, WORDINGS, REPEATS, EXIT, VERDICTS],
    "five": [ORDERS, EXIT],
    "orders": [WORDINGS, REPEATS],
    "repeats": [ORDERS, WORDINGS],
    "both": [],
}


def main(page):
    return re.search(r"<main.*</main>", page.text, re.S)[0]


def read(client, run, paths, lacks):
    """Each page's text, checked for what any page must avoid."""
    for path in paths:
        page = client.get(f"/runs/{run}/{path}")
        assert page.status_code == 200, path
        assert path.endswith("/1-1/") or lede(page).endswith(".")
        # A status, and the editors' own notes on the protocol, are no claims about this run.
        no_claims = "<dt>None</dt>|<li data-results-seen.*?</li>"
        words = text(re.sub(no_claims, "", main(page), flags=re.S))
        if path != "data/":  # which describes every column that a bundle can have
            for claim in [r"\b(None|nan|pending)\b|ten stops|eleven taps|six cells", *lacks]:
                assert not re.search(claim, words), (path, claim)
        assert all(url.startswith(("/runs/", "#", "http")) for url in links(main(page))), path
        yield words


@pytest.mark.parametrize("design", LACKS)
def test_no_page_speaks_of_what_the_design_lacks(client, design):
    show_design(design)
    assert len(list(read(client, design, PATHS, LACKS[design]))) == len(PATHS)
    rules = instrument.protocol(design)
    grids = client.get(f"/runs/{design}/replies/?model=m1&dimension=lone")
    cells = [url for url in links(grids.text) if "/lone/m1/" in url]
    assert [url.split("/")[-2] for url in cells] == [f"{p}-{o}" for p, o in rules.cells]
    beyond = client.get(f"/runs/{design}/questions/lone/m1/{rules.phrasings + 1}-1/")
    assert (beyond.status_code, cells[-1] in links(beyond.text)) == (404, True)


def test_each_quiz_has_its_run_on_display_and_the_plain_addresses_prefer_values(client):
    show_design("five")
    show_design("once")
    assert "m1" in text(client.get("/models/"))
    put_on_display(small("close"))
    page = client.get("/models/")
    assert "Wobbly" in text(page) and "/runs/once/models/" in links(page.text)
    assert "not the one on display in the quiz “traits”" in text(client.get("/runs/five/"))
    assert "not the one on display" not in text(client.get("/runs/once/"))
    assert re.findall(r"(\w+) on display", text(client.get("/runs/"))) == ["close", "once"]


def test_an_imported_table_with_people_and_a_gap(client, tmp_path):
    files = {
        "items.csv": "id,text,options,dimension\na,First,1 / 2 / 3 / 4 / 5,Care\nb,Second,,Care\n",
        "answers.csv": "model,question,answer,reply\nx,a,5,<b>Surely</b>\nx,b,4,Yes\ny,a,1,No\n",
        "people.csv": "group,dimension,position\n<i>Nurses</i>,Care,0.25\n",
        "source.yaml": "{citation: A study., by: Its authors, url: 'https://example.org/', "
        "licence: CC0, asked: May 2025, method: By telephone.}",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    items, answers, people, source = (str(tmp_path / name) for name in files)
    flags = [f"--battery={items}", f"--people={people}", f"--source={source}"]
    call_command("import_replies", "theirs", answers, "--column=answer=answer", *flags)
    call_command("publish", "theirs", quiz="care")
    paths = [*TOP, "models/y/", "dimensions/care/", "questions/b/", "questions/b/y/1-1/"]
    for words in read(client, "theirs", [*paths, "questions/a/x/1-1/"], LACKS["once"]):
        assert "asked by Its authors (May 2025), and not by this site" in words
        assert not re.search("We put|We send|provider’s defaults|This run put", words)
    page = client.get("/runs/theirs/dimensions/care/")
    assert (drawn(page, "third"), "<i>Nurses" in page.text) == ([0.25], False)
    assert numbers(" ".join(table(page, "Where groups")["<i>Nurses</i>"])) == [0.25, 3.5]
    assert "y Missing The imported table has no row for it." in text(
        client.get("/runs/theirs/questions/b/")
    )
    assert "1 asks" not in text(client.get("/runs/theirs/methodology/"))
    assert "<b>Surely</b>" in text(client.get("/runs/theirs/questions/a/x/1-1/"))


def test_the_chatbots_pages_say_who_asked(client, chatbots):
    paths = [*TOP, "models/google-gemini-3-1-pro-preview/", "dimensions/32238/", "questions/32218/"]
    lacks = [ORDERS, WORDINGS, REPEATS, EXIT, VERDICTS, "% interval(?! held)"]
    pages = dict(zip(paths, read(client, "2026-03-chatbots-v3", paths, lacks), strict=True))
    assert all("Joel P. Barmettler" in page for page in pages.values())
    assert all("and not by this site" in page for page in pages.values())


def test_the_chatbots_pages_count_and_name_the_imported_answers(client, chatbots):
    def get(path):
        return client.get(f"/runs/2026-03-chatbots-v3/{path}")

    options = ["No", "Rather no", "Rather yes", "Yes"]
    battery = load_battery(settings.FIXTURES / "chatbots" / "chatbots.csv")
    said = {(row["model"], row["question"]): row["answer"] for row in chatbots if row["answer"]}
    counts = table(get("models/"), "How many models")
    own = table(get("models/openai-gpt-5-4/"), "Its answer")
    for question in battery.questions:
        given = [answer for (_, id), answer in said.items() if id == question.id]
        expected = [*map(given.count, options), 71 - len(given)]
        assert [int(text(entry)) for entry in counts[question.title]] == expected
        assert text(own[question.title][0]) == said.get(("openai/gpt-5.4", question.id), "Refused")
    ends = [
        [said.get((model, question.id), "")[-2:].lower() for question in battery.questions]
        for model in ("openai/gpt-5.4", "x-ai/grok-4.20")
    ]
    same = [one == other for one, other in zip(*ends, strict=True) if one and other]
    page = get("compare/?model=openai-gpt-5-4&against=x-ai-grok-4-20")
    assert f"the same side on {sum(same)} of the {len(same)} questions" in lede(page)
    page = get("questions/32238/")
    assert (len(drawn(page, "third")), len(re.findall(r"<li\s+id=", page.text))) == (6, 71)
