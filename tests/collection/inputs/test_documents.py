"""YAML as people type it."""

import pytest
import yaml
from django.conf import settings

from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.documents import read_document

EXAMPLE = (settings.FIXTURES / "examples" / "battery.yaml").read_text()
PHRASING = "Working out the details beforehand usually pays off."


@pytest.fixture
def read(tmp_path):
    def read(text, reader=read_document, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return reader(tmp_path / "mine.yaml")

    return read


@pytest.mark.parametrize(
    "line",
    [
        "text: She is ranked #1 in town",
        "text: Press # to go on",
        "text: It ended.  #MeToo came later",
        "text: #1 is what counts",
        "text: 他排名 #1",
        "text: [Café 😀, Be #1]",
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_text_that_would_be_cut_at_a_hash_is_refused_with_its_line(read, line, ending):
    with pytest.raises(Problem, match="Line 2: The text would be cut off") as refusal:
        read(f"title: Déjà vu{ending}{line}{ending}", encoding="utf-8-sig")
    assert str(refusal.value).endswith(line)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"She is ranked #1" # quoted', "She is ranked #1"),
        ("She writes C# daily", "She writes C# daily"),
        ("Keep it short  # a comment", "Keep it short"),
        ("3 #three", "3"),
        ("rating # for now", "rating"),
        ("Qwen/Qwen2.5-3B # the small one", "Qwen/Qwen2.5-3B"),
        ("# none yet", None),
        (">-\n  She is ranked #1", "She is ranked #1"),
        ("!!timestamp 2026-03-21", "2026-03-21"),
        ("!!timestamp 2026-13-45", "2026-13-45"),
        ("!!int 3", 3),
        ("<<", "<<"),
        ("[&one {a: b}, {<<: *one, c: d}]", [{"a": "b"}, {"a": "b", "c": "d"}]),
    ],
)
def test_what_is_plain_is_read_as_meant(read, written, value):
    assert read(f"text: {written}\n") == {"text": value}


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("b: Consider this: a case", "A colon stands"),
        ('b: "Never closed\nc: d', "A quotation mark is opened"),
        ('b: "Yes," she said', "The line is not lined up.*after a closing quote"),
        (r'b: "C:\people"', "Between double quotes, a backslash"),
        ("b: [one, two\nc: d", r"A list opens with \["),
        ("b: {c: d\ne: f", "A comma or a closing bracket"),
        ("\tb: c", "It has a tab"),
        ("b\nc: d", "A name needs a colon"),
        ("b: *Really* so", "A value that starts with \\*"),
        ("b: *nowhere", r"\*nowhere refers to an &nowhere"),
        ("b: @home", "A value cannot start with this mark"),
        ("b: !Important text", "A value cannot start with this ! tag"),
        ("b: !!binary aGk=", "A value cannot start with this ! tag"),
        ("b: !!set {c}", "A value cannot start with this ! tag"),
        ("b: !!int many", "The value is not what its !! tag says"),
        ("b: !!bool perhaps", "The value is not what its !! tag says"),
        ("b: !!float .nan", "The value is not what its !! tag says"),
        ("b: &b [c, *b]", r"\*b stands inside &b"),
        ("b: &b {<<: *b}", r"\*b stands inside &b"),
        ("<<: text", "What follows <<"),
        ("{name}: b", "Brackets stand where a name should"),
        ("a: again", "'a' is given twice"),
        ("---\nb: c", "The file seems to start again"),
        ("b: \x0b", r"Delete the unprintable character U\+000B"),
        pytest.param("b: " + "[" * 60 + "]" * 60, "It is nested more than 50 deep", id="deep"),
        pytest.param("b: " + "[" * 100_000, "It is nested", id="deeper"),
    ],
)
def test_a_fault_is_told_in_plain_words_with_its_line(read, written, told):
    with pytest.raises(Problem, match=f"^mine.yaml is not valid YAML or JSON. Line 2: {told}"):
        read(f"a: 'fine'\n{written}\n")


def test_another_encoding_is_named(read):
    with pytest.raises(Problem, match="Save As, with UTF-8"):
        read("text: Café", encoding="cp1252")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            PHRASING,
            "Consider this: details pay.",
            r"phrasings > entry \d: should be text. Put it in",
        ),
        ("kind: stated", "knid: stated", "knid: is not a field here"),
        ("id: plans-pay-off", "id: plans pay", "id: may hold only letters"),
        (EXAMPLE, "Just words.", "should be fields"),
    ],
    ids=range(4),
)
def test_a_value_of_the_wrong_shape_is_told_in_plain_words(read, old, new, told):
    with pytest.raises(Problem, match=told):
        read(EXAMPLE.replace(old, new), Battery.load)


def test_a_file_that_would_cost_far_more_than_its_size_is_refused_before_it_is_built(
    read, monkeypatch
):
    monkeypatch.delattr(yaml, "load")
    options = ", ".join(["&o {value: 1, text: A}", *["*o"] * 1499])
    doubling = (f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}" for n in range(20))
    for bomb in (
        f"questions: [&q {{options: [{options}]}}{', *q' * 1499}]",
        "\n".join(["a0: &a0 {b: c}", *doubling]),
        f"texts: [&t {'x' * 100_000}{', *t' * 1000}]",
    ):
        with pytest.raises(Problem, match="repeat over 200,000 values"):
            read(bomb)
    with pytest.raises(Problem, match="Line 5001: More than 5,000 names"):
        read("".join(f"key{n}: x\n" for n in range(40_000)))
