import json
import math

import pytest

from collection.gateway.probabilities import read_probabilities
from tests.scripted import completion


def token(text, top=None):
    top = top or {text: 1.0}
    listed = [{"token": name, "logprob": math.log(share)} for name, share in top.items()]
    return {"token": text, "logprob": math.log(top.get(text, 1e-6)), "top_logprobs": listed}


def read(tokens, letter, labels="AB", reply=None):
    body = completion("".join(one["token"] for one in tokens) if reply is None else reply)
    body["choices"][0]["logprobs"] = {"content": tokens}
    return read_probabilities(json.dumps(body), [{"letter": label} for label in labels], letter)


def test_an_options_variants_are_added():
    found = read([token("A", {"A": 0.5, " A": 0.2, "B": 0.2, "The": 0.1})], "A")
    assert found.by_letter == pytest.approx({"A": 0.7, "B": 0.2})
    assert (found.valid_mass, found.unlisted) == pytest.approx((0.9, 0))


def test_an_option_outside_the_list_is_unknown_and_bounded():
    found = read([token("A", {"A": 0.6, "Agree": 0.3})], "A")
    assert found.by_letter == pytest.approx({"A": 0.6})
    assert found.unlisted == pytest.approx(0.1)


@pytest.mark.parametrize(
    "logprobs", [None, {}, {"content": None}, {"content": []}, {"content": [7]}, "none"]
)
def test_no_list_gives_no_probabilities(logprobs):
    body = completion("A")
    body["choices"][0]["logprobs"] = logprobs
    assert read_probabilities(json.dumps(body), [{"letter": "A"}], "A") is None


def test_openais_mark_is_unknown_and_llama_cpps_is_zero():
    first = token("A")
    first["top_logprobs"] += [
        {"token": "B", "logprob": -9999.0},
        {"token": "C", "logprob": -3.4e38},
    ]
    assert read([first], "A", "ABC").by_letter == {"A": 1, "C": 0}


def test_probabilities_after_sampling_have_other_keys():
    first = {
        "token": "B",
        "prob": 0.75,
        "top_probs": [{"token": "B", "prob": 0.75}, {"token": "A", "prob": 0.25}],
    }
    assert read([first], "B").by_letter == {"A": 0.25, "B": 0.75}


@pytest.mark.parametrize(
    "lead", [["\n"], ["**"], ["Answer", ":"], ["<think>", "A", "?", "</think>", "\n"]]
)
def test_the_list_is_that_of_the_answer(lead):
    found = read([*map(token, lead), token(" B", {" B": 0.6, " A": 0.4})], "B")
    assert (found.position, found.by_letter) == (len(lead), pytest.approx({"A": 0.4, "B": 0.6}))


def test_reasoning_that_the_reply_leaves_out_is_skipped():
    tokens = [
        token("B"),
        token(" or"),
        token(" A"),
        token("B", {"B": 0.9, "A": 0.1}),
        token("<|im_end|>"),
    ]
    assert read(tokens, "B", reply="B").position == 3


def test_an_unlucky_first_word_does_not_move_the_reading():
    found = read([token("Option", {"A": 0.5, "B": 0.4, "Option": 0.1}), token(" B")], "B")
    assert (found.position, found.valid_mass) == (0, pytest.approx(0.9))


@pytest.mark.parametrize(("word", "rest"), [("I", " cannot"), ("A", "BSTAIN"), ("A", " hard")])
def test_a_letter_that_began_a_word_is_not_that_option(word, rest):
    found = read([token(word, {word: 0.8, "B": 0.2}), token(rest)], None, "ABI")
    assert found.by_letter == pytest.approx({"B": 0.2})
    assert found.unlisted == pytest.approx(0.8)


def test_a_ten_in_two_tokens_makes_the_one_ambiguous():
    labels = [str(number) for number in range(1, 11)]
    assert read([token("1", {"1": 0.7, "9": 0.3}), token("0")], "10", labels) is None
    assert read([token("10", {"10": 0.7, "1": 0.3})], "10", labels).by_letter == pytest.approx(
        {"10": 0.7, "1": 0.3}
    )


def test_a_list_that_cannot_be_right_is_not_used():
    assert read([token("A", {"A": 1.0, "B": 1.0})], "A") is None
    assert read([token("A", {"A": 0.9, "B": 0.1})], "B", reply="B") is None
    assert read([token("A", {"the": 0.3, "B": 0.1}) | {"logprob": -0.1}], "A") is None
