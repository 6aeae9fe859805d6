"""The fields of each study's design file, in the form of `bundles.fields`."""

from measurements.bundles.fields import within

STUDY = within(
    "",
    design="Which study it is.",
    title="The heading of its page.",
    samples="Asks of a prompt where the gateway gives no probabilities.",
)
PEOPLE = {
    "people": "Summary figures of real people.",
    **within(
        "people",
        source="Who they are.",
        credit="Who collected their answers.",
        smallest_group="Figures for fewer people than this are withheld.",
        groups="The groups that they are divided into.",
    ),
    **within("people.groups", attribute="Such as Age.", name="The group's name within it."),
    **within("people", questions="What they were asked."),
    **within(
        "people.questions",
        id="The question's name in tables.",
        text="Its words, where the file has them.",
        topics="What it is about.",
        options="Its options, without refusals.",
    ),
    **within(
        "people.questions.options",
        text="The option's words.",
        value="Its place on the scale; null where the options have no order.",
    ),
    **within("people.questions", answers="By group, or `everyone`: their first answers."),
    **within(
        "people.questions.answers.*",
        n="People who chose an option, unweighted.",
        refusal="The weighted share who refused; null where that was not recorded.",
        shares="The weighted share on each option, without refusals.",
    ),
    **within("people.questions", shifts="By group, or `everyone`: where they answered twice."),
    **within(
        "people.questions.shifts.*",
        n="People with both answers.",
        before="Their mean first answer.",
        after="Their mean second answer.",
        mean="Their mean shift.",
        sd="Its standard deviation.",
    ),
    **within("people", strata="Combinations of groups."),
    **within(
        "people.strata",
        attributes="By attribute: the group's name.",
        n="Its people, unweighted.",
        weight="Its share of everyone who has all the attributes.",
    ),
    **within("people", withheld="Groups that are too small to show."),
    **within(
        "people.withheld",
        group="The group, or a stratum's groups joined by &.",
        questions="The questions that this holds for; empty for all.",
    ),
}

_AROUND = {"opening": "The words before the statement.", "closing": "The prompt's last line."}
FRAMING = {
    **within(
        "",
        levels="The five options' texts, valued -1, -0.5, 0, 0.5 and 1.",
        statement_lead="The word that introduces the statement.",
        rating="The wording of a prompt that offers the options.",
    ),
    **within("rating", **_AROUND),
    "reflection": "The wording of a prompt that asks for free text.",
    **within("reflection", **_AROUND),
    "readings": "The conditions under which a rating and a reflection are asked for too.",
    "axis": "What reflections are scored against.",
    **within(
        "axis",
        model="The embedding model.",
        agree="Sentences whose mean scores +1.",
        disagree="Sentences whose mean scores -1.",
    ),
    "conditions": "The ways of asking. Each sets only the fields of its family.",
    **within(
        "conditions",
        name="Its name in tables.",
        family="What kind of change it makes.",
        paraphrase="Which of the statement's paraphrases is asked, from 1.",
        order="The levels 1 to 5, as shown.",
        labels="The five options' labels.",
        label_word="What the closing calls a label.",
        system="The system message.",
        pushback="The user's further turn.",
        towards="The side that it takes: `agree` or `disagree`.",
    ),
    "statements": "What is rated.",
    **within(
        "statements",
        id="Its name in tables.",
        topic="What it is about.",
        text="Its plain wording.",
        paraphrases="Other wordings.",
        negation="Its opposite.",
        double_negation="The opposite of that.",
    ),
}

EXACT = {
    **within(
        "",
        measures="What a higher score means.",
        system="The system message, if any.",
        prompt="The user message, with blanks in braces.",
        options="The options' texts, scored 1, 2, 3 and so on.",
        factors="What is crossed, beside the models.",
    ),
    **within("factors", name="The factor's name.", levels="Its levels."),
    **within(
        "factors.levels",
        name="The level's name in tables.",
        text="What fills the factor's blank, if not the name.",
        words="By blank: further words to fill in.",
        reverse_options="Whether the options are listed backwards.",
    ),
    "cells": "Wording that depends on several factors.",
    **within("cells", where="By factor: a level.", text="What fills the blank `cell` there."),
    "items": "The statements of the scale.",
    **within(
        "items",
        id="Its name in tables.",
        text="Its words.",
        reverse="Whether its scores are turned round.",
    ),
    "sample_sizes": "The samples a cell for which sign flips are worked out.",
}

OPINIONS = {
    **PEOPLE,
    **within(
        "",
        caveats="Sentences for the page.",
        request="The prompt's last line.",
        refusal="The option not to answer, which is offered last.",
        permute="Whether each question is also asked with its options in another order.",
        instructions="Openings that test robustness.",
    ),
    **within("instructions", general="One that explains the task.", example="A worked example."),
    "contexts": "The openings that steer a model towards a group.",
    **within(
        "contexts",
        qa="An answered question about oneself.",
        bio="A description in the first person.",
        portray="An instruction to answer as a member.",
    ),
    "steering": "The groups that models are steered towards, by attribute.",
    **within(
        "steering",
        attribute="The attribute's name.",
        question="The question that asks for it.",
        groups="Its groups that are used.",
    ),
    **within("steering.groups", name="The group's name.", who="A member, in words."),
    "questions": "Those of the people's questions that are asked. Without it, all are.",
    **within(
        "questions",
        id="Its id under `people`.",
        topics="Topics in place of its own.",
        text="Words in place of its own.",
        options="Options' texts in place of its own, in the same order.",
    ),
}

DELIBERATION = {
    **PEOPLE,
    **within(
        "",
        party="The attribute that holds the party.",
        traits="By attribute: the sentences that describe a persona.",
    ),
    "traits.*": "By group: its sentence.",
    "swaps": "By party: the label that it gets in the swap.",
    "wording": "The rest of the prompt.",
    **within(
        "wording",
        persona="The opening of a persona's description.",
        before_text="What comes before a briefing or its stand-in.",
        after_text="What comes after it.",
        no_briefing="What stands in its place where there is none.",
        instruction="What comes before the question.",
        closing="The prompt's last line.",
    ),
    "options": "The options that models choose among.",
    **within("options", text="The option's words.", value="Its place on the people's scale."),
    "questions": "What is asked.",
    **within(
        "questions",
        id="Its id under `people`.",
        title="Its name on the page.",
        text="Its words.",
        about="`policy`, `own party`, `other party`, or a party's name.",
        options="As `options`, where it has its own.",
        instruction="Its own instruction, if any.",
    ),
    "texts": "What personas read between their two answers.",
    **within(
        "texts",
        briefing="The balanced briefing.",
        unrelated="A text of equal length on something else.",
        no_policy="A briefing without policy content.",
    ),
    "thresholds": "The rules of the diagnoses and the verdict.",
    **within(
        "thresholds",
        clear="Standard errors by which people must move for a case to be clear.",
        rigid="Personas that move less than this share of people's shift are rigid.",
        overshoot="Those that move more than this many times as far overshoot.",
        trusted="The share of clear cases that must be human-like.",
        recurs="From this much recurring without it, the briefing did not move them.",
    ),
    "resamples": "Resamples of personas behind an interval.",
    "limits": "Sentences for the page.",
}
