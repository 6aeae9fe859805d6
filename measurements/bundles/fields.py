"""The fields inside JSON that a bundle of any design has.

A path steps into an object, or into each object of a list. Where the keys of an object are data,
its meaning starts with "By", and `*` stands for any of them.
"""

Fields = dict[str, str]


def within(path: str, **meanings: str) -> Fields:
    return {f"{path}.{name}".removeprefix("."): meaning for name, meaning in meanings.items()}


OPTIONS = within(
    "options",
    letter="The option's label, as shown.",
    text="Its words.",
    value="Its value; missing for one with no place on the scale.",
)

PROTOCOL = {
    **within(
        "",
        version="The protocol's version.",
        instruction="The opening of every survey prompt.",
        exit="The sentence that lets a model decline. A second ask leaves it out.",
        rating_lead="The words before a statement that is to be rated.",
        degrees="The words for a scale's stops, from an end to the middle.",
        phrasings="Wordings of each question that are asked; 3 where it is left out.",
        orders="Option orders that are asked; 2 where it is left out.",
        repeats="Fresh requests with each exact prompt.",
        elsewhere="Only where others asked, with prompts that the battery does not give.",
    ),
    **within(
        "elsewhere",
        labels="Whether their options had `letters` or `numbers`.",
        read="Whether they also read the replies, so that the run holds answers and no text.",
    ),
    **within(
        "",
        max_tokens="The completion budget.",
        choice_tokens="A smaller budget for a study's asks that offer options, if any.",
        order_check_answers="Second answers needed in each order before they are admitted.",
        order_check_gap="How far apart the two orders' means may lie, if on opposite sides.",
        coverage="The share of asks that must be answered for a position to count.",
        strict_coverage="The stricter share, at which the statuses are repeated.",
        full_basis_questions="Questions with answers that a position on the full basis needs.",
        basis_gap="Quiz and full positions further apart than this are marked.",
        kind_questions="Questions of each kind that stated against enacted needs.",
        correlation_models="Models that a correlation between dimensions needs.",
        seed="The seed of all resampling.",
        replicates="Bootstrap replicates behind an interval.",
        draws="How many of them are kept, for comparing models.",
        interval="The level of every interval.",
        consistency_answers="Answers in each cell of a question that is eligible for consistency.",
        consistency_questions="Eligible questions that a range of consistency needs.",
        consistency_replicates="Resamples behind such a range.",
        signal="From version 2: the thresholds of the signal check.",
    ),
    **within(
        "signal",
        questions="Questions answered in both orders. With fewer, a model is untested.",
        agreement="A model passes from this agreement up.",
        gap="It also passes if its two orders lie at most this far apart, as a steady middle.",
        letter_agreement="But not with an agreement this low, which shows a fixed letter.",
    ),
    **within(
        "",
        lead_share="The share of draws that a model must lead for its lead to be more than luck.",
        tie="Scores this close are tied.",
        changes="Recorded changes to the protocol.",
    ),
    **within(
        "changes",
        date="When it was made.",
        change="What changed.",
        reason="Why.",
        results_seen="Whether results had been seen by then.",
    ),
}

MANIFEST = {
    **within(
        "decoding",
        max_tokens="The completion budget.",
        **dict.fromkeys(("temperature", "top_p", "seed"), "Null, as the protocol sends none."),
    ),
    **within("inputs", battery="The hash of battery.json.", protocol="That of protocol.json."),
    **within(
        "collected",
        first_at="When the first request was sent, in ISO 8601; null if that was not recorded.",
        last_at="When the last was sent.",
        first_asks="The number of first asks.",
        second_asks="The number of second asks.",
        first_outcomes="By outcome: the number of first asks.",
        second_outcomes="By outcome: the number of second asks.",
        hosts="Who served the replies.",
    ),
    **within(
        "collected.hosts",
        host="The host's name.",
        source="Who says so, as in the column `host_source`.",
        replies="How many replies it served.",
    ),
    **within(
        "collected",
        served_models="By the model that responses named: their number.",
        source_runs="By the run that first collected them: the number of asks.",
        cost="US dollars; null where none was reported.",
    ),
    **within(
        "models",
        name="The name on the roster, and in every table's `model`.",
        slug="Its name in links.",
        display_name="Its name on the site.",
        maker="Who made it.",
        product="A chat product that is related to it, if any.",
        family="The line of models that it is a version of, where stated.",
        released="The date of its release, where stated.",
        sibling="Another name on the roster that is nearly the same model, where stated.",
        scored="Whether visitors can be matched with it.",
        hosted="Whether it ran on a provider's service; null if that is not known.",
        gateway="Where its requests went.",
        pin="The one host that was allowed to serve it, if any.",
        price="The price that the editor stated, if any.",
    ),
    **within(
        "models.price",
        input="US dollars for a million tokens read.",
        output="US dollars for a million tokens written.",
    ),
    **within(
        "models",
        details="Free-form notes, such as a quantisation. A variant's settings are in `variant`.",
        dropped_reason="Why it was taken off the roster; empty otherwise.",
        collected="As `collected`, for this model alone.",
    ),
    **within(
        "source",
        citation="The work that the answers come from.",
        url="Where it is.",
        licence="Its terms.",
        asked="When they asked.",
        method="How they asked.",
        by="Who asked, in a few words.",
        notice="What their licence asks to have said.",
        questions="How the quiz's questions were chosen and worded.",
        translations="By language code: what visitors read of this record.",
    ),
    **within(
        "source.translations.*",
        asked="As `source.asked`.",
        method="As `source.method`.",
        questions="As `source.questions`.",
    ),
    **within("people", source="Where the marks come from.", marks="Positions of groups of people."),
    **within(
        "people.marks",
        group="The group's name.",
        dimension="The dimension's slug.",
        position="From -1 to +1.",
    ),
}
