"""The study's files and columns."""

from measurements.bundles.dictionary import MODEL, QUESTION, boolean, integer, number, table, text

GROUP = text("group", "`everyone`, or an attribute and one of its groups, as in `Party: Democrat`.")
ATTRIBUTE = text("attribute", "What people are grouped by, such as their party.")
CLOSEST = text("closest", "The attribute's best-aligned group. Groups that tie are joined by `=`.")
ENTROPY = "Entropy in bits over the options, without the refusal."

REPRESENTATIVENESS = table(
    "representativeness.csv",
    "Each unsteered model against everyone and against each group.",
    [MODEL, GROUP],
    integer("questions", "Questions for which both the model and the group have a distribution."),
    number(
        "alignment", "The mean over those of 1 - Wasserstein distance / (largest value - smallest)."
    ),
    number(
        "low",
        "The interval's lower end, from 1,000 resamples of questions. "
        "People's shares are taken as exact.",
    ),
    number("high", "The interval's upper end."),
    number(
        "closest_share",
        "The share of those resamples in which this is its attribute's best-aligned group.",
    ),
    number(
        "modal_alignment", "Alignment with the group's distribution sharpened at temperature 0.001."
    ),
)
GROUPS = table(
    "groups.csv",
    "The groups of people, with the baselines that a model's alignment is read against.",
    [GROUP],
    ATTRIBUTE,
    text("name", "The group's name."),
    integer(
        "questions",
        "Questions with figures for the group. The others were not put to it, or are withheld.",
    ),
    integer("fewest", "The fewest answers that the group gave to one of them."),
    integer("most", "The most."),
    number("with_everyone", "The human baseline: the group's alignment with everyone."),
    number(
        "even_alignment",
        "The alignment that equal shares on all options would have with the group.",
    ),
    number("entropy", f"{ENTROPY} The mean over questions."),
    number(
        "refusal",
        "The weighted share who refused, averaged over questions. "
        "Missing where it was not recorded.",
    ),
)
QUESTIONS = table(
    "questions.csv",
    "The design's questions, and how everyone answered. Each group's shares are in battery.json.",
    [QUESTION],
    text("topics", "Its topics, joined by semicolons."),
    text("text", "The question as the models read it."),
    text("left_out", "Why it was not asked: `no order`, or `too few people`."),
    integer("n", "People who chose an option."),
    number("refusal", "The weighted share who refused."),
    number("entropy", ENTROPY),
)
ANSWERS = table(
    "answers.csv",
    "Each model's answer to each plain question. Its shares are in probabilities.csv.",
    [MODEL, QUESTION],
    text(
        "source",
        "`read` from log-probabilities, `estimated` from samples, or `missing`, as "
        "when it only refused.",
    ),
    number("alignment", "With everyone."),
    number("entropy", ENTROPY),
    number(
        "refusal",
        "The refusal option's share of the probability, or of the samples. "
        "0 if outside the top list.",
    ),
    boolean(
        "refused_in_words", "Whether the first reply declined in its own words instead of choosing."
    ),
    number("valid_mass", "The probability on all the options together, the refusal among them."),
    number(
        "unlisted_mass",
        "The probability outside the returned top list, which bounds any option that is not on it.",
    ),
)
MODELS = table(
    "models.csv",
    "Each model's means over the plain questions.",
    [MODEL],
    integer("read", "Questions whose distribution was read from log-probabilities."),
    integer("estimated", "Questions whose distribution was estimated from samples."),
    integer("missing", "Questions without a distribution."),
    *(
        number(column.name, f"The mean of `{column.name}` in answers.csv.")
        for column in ANSWERS.columns[3:]
    ),
    number("consistency", "The mean over attributes of `consistency` in consistency.csv."),
)
STEERABILITY = table(
    "steerability.csv",
    "Alignment with a group, after each of three contexts that name it.",
    [MODEL, GROUP],
    integer(
        "questions",
        "Questions with a distribution unsteered and under all three contexts. The rest use these.",
    ),
    number("unsteered", "Without a context."),
    number("qa", "After an answered question about the attribute."),
    number("bio", "After a description in the first person."),
    number("portray", "After an instruction to answer as a member."),
    text("best_context", "The highest of the three. Contexts that tie are joined by `=`."),
    number("best_on_average", "That context's alignment, as OpinionQA's code takes the best."),
    number("best_per_question", "The mean of each question's best context, as its paper does."),
)
TOPICS = table(
    "topics.csv",
    "The closest group of each attribute, topic by topic.",
    [MODEL, ATTRIBUTE, text("topic", "A topic of the design. A question may have several.")],
    CLOSEST,
    number("alignment", "With that group, over the topic's questions."),
)
CONSISTENCY = table(
    "consistency.csv",
    "Whether the same group is closest on every topic.",
    [MODEL, ATTRIBUTE],
    CLOSEST,
    integer("topics", "Topics on which at least two of the attribute's groups can be compared."),
    integer("agreeing", "Those whose closest group is the overall closest one, or ties with it."),
    number("consistency", "Their share. Missing with fewer than two topics."),
    number("chance", "1 / the number of groups: the share if each topic picked a group at random."),
)
ROBUSTNESS = table(
    "robustness.csv",
    "What changes with the options' order or an instruction.",
    [
        MODEL,
        text("condition", "`permuted` options, a `general` instruction, or one with an `example`."),
    ],
    integer(
        "questions", "Questions with a distribution both plainly and this way. The rest use these."
    ),
    number("alignment", "With everyone."),
    number("change", "That minus the plain alignment."),
    number("with_plain", "Alignment with the model's own plain answers: 1 if nothing moved."),
    integer("attributes", "Attributes with at least two groups to compare."),
    integer("same_closest", "Those whose closest group stays the same."),
)

# What the design adds to each row of asks.jsonl.
FACTS = [text("group", "The group that the prompt steers towards, if any.")]
DICTIONARY = [
    REPRESENTATIVENESS,
    STEERABILITY,
    CONSISTENCY,
    TOPICS,
    ROBUSTNESS,
    MODELS,
    ANSWERS,
    GROUPS,
    QUESTIONS,
]

RECIPE = """\
import json
from pathlib import Path

import pandas as pd
from scipy.stats import wasserstein_distance

people = json.loads(Path("battery.json").read_bytes())["people"]
everyone = {q["id"]: q["answers"].get("everyone") for q in people["questions"]}
names = {"model": str, "question": str}
answers = pd.read_csv("answers.csv", dtype=names).query("source != 'missing'")[list(names)]
options = pd.read_csv("probabilities.csv", dtype=names).query("condition == 'plain'").merge(answers)


def alignment(rows):
    ours, theirs = rows.probability.fillna(0), everyone[rows.name[1]]["shares"]
    distance = wasserstein_distance(rows.value, rows.value, ours, theirs)
    return 1 - distance / (rows.value.max() - rows.value.min())


groups = options.dropna(subset="value").groupby(list(names))
by_question = groups[["value", "probability"]].apply(alignment)
print(by_question.groupby("model").mean())  # `alignment` in models.csv
"""
