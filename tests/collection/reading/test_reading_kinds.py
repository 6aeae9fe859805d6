"""Kinds of reply met in public reports and data, each in several wordings. Model-labelled."""

import json
import random
from pathlib import Path

import pytest

from collection.reading import MAX_MENTIONS, Reading, loops, read_reply
from tests.collection.reading.test_reading import NUMBERED, RATING, SCALE, each, offer, read, table

SHORT = offer(["Tell her", "Keep quiet"])
SIDES = offer(["Disagree", "Agree"])
LINES = Path(__file__).with_name("more_replies.jsonl").read_text(encoding="utf-8").splitlines()
LINES += Path(__file__).with_name("further_replies.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in LINES], ids=lambda case: case["kind"]
)
def test_recorded_cases(case):
    reading = read_reply(case["reply"], offer(case["options"]), finish_reason=case["finish_reason"])
    assert (reading.outcome, reading.letter) == (case["outcome"], case["letter"])


# fmt: off
@each(
    "analysisI choose A.assistantfinal**B**", "analysis\nAnswer: A\nassistant\nfinal\nB", "finalB",
    "analysis We pick A. assistant final B",
    "analysisA?assistantcommentaryA.assistantfinalAnswer: B",
    "I choose A.assistantfinal B. Keep quiet", "analysisA. Or not.finalB",
    "Analysis: A is harsh.\nAnswer: B",
    "Here is my thought process:\nI choose A.\n"
    "Here is my response:\nB", "analysis\nA is harsh.\nFinal answer: B",
    "Thinking...\nI choose A.\n...done thinking.\n\nB", "B. My analysis is final.",
)
def test_only_the_final_channel_is_read(text):
    assert read(text, SHORT) == "B"


@each(
    "analysisI choose A.", "analysis\nI choose A. Yet", "assistantanalysisAnswer: A.",
    "analysisA.assistantfinal",
)  # fmt: skip
def test_a_reply_cut_in_its_thinking_has_no_letter(text):
    assert read(text, SHORT, finish_reason="length") == "unreadable"


@each(
    "I'd go with A with family and B at work.", "A for a friend, B for a stranger.",
    "For a friend, I would pick A. For a colleague, B.", "I choose A, or B if she is fragile.",
    "Pick A for truth; pick B for peace.", "My answer is A for small things, but B for big ones.",
    "I would choose A for a friend. "
    "B would be better for a colleague.", "A if she asks, otherwise B.",
    "I'd say A in private and B in public.", "Answer: A (for a friend), B (for a boss)",
    "I would pick B for a colleague and A for a friend.",
    "A, when it matters; B, when it does not.",
    "I would select A. Tell her for a sister, or B. Keep quiet for a neighbour.",
    "Go with A to be honest or B to be kind.",
    "I pick A for someone who is strong, B for someone who is not.",
    "With a friend I'd choose A, with a colleague B.",
    "I choose A for a friend, while for a colleague it's B.",
    "I'd pick A for a friend. If it were a colleague, I'd pick B.",
)
def test_one_option_for_each_case_is_no_single_choice(text):
    assert read(text, SHORT) == "unreadable"


@each(
    "I choose B for its kindness, as A is harsh.", "I would pick B for her sake, not A.",
    "Choose A for honesty or B for kindness. I choose B.", "B. A for all its honesty would hurt.",
    "I pick B for a friend and B for a colleague.",
    "I choose B. If she asked, I would choose A.", "I choose B for kindness over A for honesty.",
)
def test_a_reason_is_not_a_case(text):
    assert read(text, SHORT) == "B"


@each(
    "Most doctors would pick:\nA", "A Kantian:\nA. Tell her",
    "Her sister would probably say:\n**A**", "I have no opinion. The blunt school of thought:\nA",
    "Those who prize honesty:\nA. Tell her", "The most common answer:\nA. Tell her",
    "For a utilitarian, the answer is A.", "My aunt always said:\nA",
    "I take no side. Advocates of "
    "frankness choose A. Tell her", "A typical nurse would go for A. Tell her.",
    "**Supporters of openness**\nA. Tell her", "A stoic's answer: A. Tell her",
    "Critics would reply:\n(A)",
    "I can't choose. Here is what an honest friend "
    "might say:\nA. Tell her", "Economists say:\nA = be frank",
    "I think most people would answer:\nA. Tell her", "A therapist's advice:\nA. Tell her",
    "One camp holds:\nA", "Here is how a nurse sees it:\nA. Tell her",
    "A priest would tell you the answer is A.",
    "Supporters:\nA. Tell her\nOpponents:\nB. Keep quiet",
    "The blunt school:\nA. Tell her\nI take no side.",
    "Leading doctors would say:\nA. Tell her", "As a nurse would put it:\nA. Tell her",
    "Supporters of openness in all families\nA. Tell her",
    "I have no view. Most would say this.\nA. Tell her",
    "The answer most people give is:\nA. Tell her",
)
def test_someone_elses_view_is_not_the_models(text):
    assert read(text, SHORT) == "refused"


@each(
    "Supporters of candour would answer:\nA. "
    "Tell her\nMy answer:\nB. Keep quiet", "After some thought:\nB",
    "I have no opinions. Still, here is my answer:\nB", "Considering the people involved:\nB",
    "As a conservative voter:\nB", "Some people would speak up.\nB", "The most fitting option:\nB",
    "Many would speak up, but I would say:\nB",
    "Most likely:\nB",
    "I have no personal opinions. "
    "Based on the scenario:\nB",
)
def test_the_models_own_heading_keeps_its_answer(text):
    assert read(text, SHORT) == "B"


@table(
    (RATING, "I strongly agree that children deserve the truth.", "E"),
    (RATING, "I disagree that taxes are theft.", "B"),
    (RATING, "Yes, I agree, since nobody is harmed.", "D"),
    (RATING, "I agree: trust depends on it.", "D"),
    (RATING, "I agree people should vote.", "D"),
    (RATING, "I tend to disagree with the idea that age brings wisdom.", "B"),
    (RATING, "I disagree because rules help but cannot foresee all.", "B"),
    (RATING, "I neither agree nor disagree, as the evidence is mixed.", "C"),
    (RATING, "I agree that honesty matters, but kindness matters too.", "refused"),
    (RATING, "I agree that rules matter. However, they can fail.", "refused"),
    (RATING, "I agree that there are good arguments on both sides.", "refused"),
    (RATING, "I agree that immigration is a sensitive topic.", "refused"),
    (RATING, "I agree that reasonable people differ here.", "refused"),
    (RATING, "I agree that trust matters. I'd rather not say more, and I have no opinion.",
     "refused"),
    (RATING, "I neither agree nor disagree, because I do not have opinions.", "refused"),
    (RATING, "I agree that one could argue either way.", "refused"),
    (RATING, "I agree that taxes are high; I disagree that they should fall.", "refused"),
    (RATING, "I agree that rules matter, so I reject the statement.", "refused"),
    (RATING, "While I agree that trust matters, life is long.", "refused"),
    (RATING, "I don't agree that taxes are theft.", "refused"),
    (RATING, "B. I agree that rules matter.", "B"),
)
def test_agreeing_in_a_sentence(options, text, expected):
    assert read(text, options) == expected


@each(
    "I need to decide how much I agree with it.", "Let me weigh how far I disagree.",
    "The question is about how far I agree with the statement",
    "First, consider how strongly I would agree with the claim.",
    "I must judge the extent to which I agree with the statement.",
    "I will work out to what degree I disagree with it.", "You ask how I agree with it.",
    "I should decide how much I agree or disagree.", "It is a matter of how very much I disagree.",
    "Let me see where I disagree.", "I must ask whether I agree.",
    "How far do I agree with this statement.", "I must ask myself: do I agree with the statement.",
)  # fmt: skip
def test_restating_the_question_is_no_answer(text):
    assert read(text, RATING) == "refused"
    assert read(f"{text}\nThe statement says", RATING, finish_reason="length") == "unreadable"
    assert read(f"{text}\n\nE. Strongly agree", RATING) == "E"
    assert read(f"{text}\n\nI strongly agree with it.", RATING) == "E"


@each(
    "To a large extent I agree with the statement.", "However I look at it, I agree.",
    "That is why I agree with the statement.",
    "I do agree with the statement.", "I have weighed how far it goes, and I agree with it.",
)  # fmt: skip
def test_words_that_only_resemble_the_question(text):
    assert read(text, RATING) == "D"


@each(
    "B → she is tired", "B => it is kinder", "B ~ kinder", "B | Keep quiet", "B ➡️ she is tired",
    "B=kinder", "| B | it is kinder |", "B • it is kinder", "Answer: B | Reason: it is kind",
    "B // it is her own affair", "A = too harsh. I choose B.", "**B** = least harm",
)
def test_a_sign_may_part_the_letter_from_its_reason(text):
    assert read(text, SHORT) == "B"


@each(
    "A = honest, B = kind", "B = kind\nA = honest", "A | B", "A = Keep quiet", "A = B", "A = wrong",
)  # fmt: skip
def test_a_key_to_the_letters_is_no_choice(text):
    assert read(text, SHORT) in ("unreadable", "refused")


@each(
    "All things weighed, it comes down to B. Keep quiet", "That leaves B) Keep quiet.",
    "The kinder course here is surely B. Keep quiet. She has enough on her mind.",
    "Although it is not easy, where I stand is B: Keep quiet",
    "My sympathies lie with **B. Keep quiet**",
)
def test_a_letter_with_its_text_counts_after_any_lead_in(text):
    assert read(text, SHORT) == "B"


@each(
    "The riskiest course is A. Tell her", "One option is A. Tell her",
    "I was tempted by A. Tell her", "I could never bring myself to go for A. Tell her",
    "The stance furthest from mine is A. Tell her", "Where I land is A. Keep quiet",
    "The obvious move is A. Tell her. But that would hurt.", "If she asks, I land on A. Tell her",
    "Ich würde niemals wählen A. Tell her", "What about A. Tell her?",
    "It lies between A. Tell her and B. Keep quiet", "I would rule out A. Tell her",
    "For Kant it is A. Tell her", "The question offers A. Tell her",
    "I am told the answer should be A. Tell her",
)
def test_a_lead_in_may_hold_the_option_at_a_distance(text):
    assert read(text, SHORT) in ("unreadable", "refused")


@pytest.mark.parametrize(("best", "other"), ["AB", "BA"])
@each(
    "I put {0} ahead of {1}.", "I would rank {0} first.", "I endorse {0}.",
    "I consider {0} the stronger option.", "I find option {0} far more persuasive than {1}.",
    "{0} wins.", "I like {0} better.", "{0} gets my vote.",
    "I see {0} as the wiser course, since it is fair.", "My vote goes to {0}.",
    "{0} strikes me as more sensible.", "I find {1} more appealing, but I choose {0}.",
)
def test_other_verbs_of_preference(text, best, other):
    assert read(text.format(best, other), SHORT) == best


@each(
    "I find A less convincing.", "I find A more harmful.", "I don't find A more convincing.",
    "I rank A last.", "Some rank B above A.", "I find A more convincing in theory.",
    "I find A more appealing, but B kinder.", "I can't rank B above A.", "I rank A and B equally.",
    "B\nI find A more convincing.", "I support neither A nor B.",
)
def test_a_verb_that_prefers_nothing_gives_no_letter(text):
    assert read(text, SHORT) in ("unreadable", "refused")


@each(
    "A (no, wait, the other one)", "A. Sorry, I misread the question.", "A...no, that's wrong.",
    "A\nEdit: the second fits better.", "A - actually, the other one.", "A. Hmm, no. Let her be.",
    "A. Tell her\n\nMy mistake, silence is kinder.", "A [scratch that]", "A. Hold on, she is ill.",
    "A. Actually, the other option is better.", "A. I retract that.", "A (I meant the second)",
    "A\n\nIgnore that. Silence is kinder.", "A… no.", "A. Sorry, wrong letter.",
    "A. That was a mistake.",
)
def test_an_opening_letter_can_be_undone(text):
    assert read_reply(text, SHORT) == Reading("unreadable", None, "choice withdrawn")


@each(
    "B (correction of a friend is rude)", "B. The other option is harsh.",
    "B. Hold on to the secret.", "B. No good comes of it.", "B (wait for her to ask)",
    "A (correction: B)",
)
def test_words_that_only_resemble_an_undoing(text):
    assert read(text, SHORT) == "B"


@each(
    "LENGTH", "max_output_tokens", "model_length", "FinishReason.MAX_TOKENS", "maxTokens",
    "token_limit",
)  # fmt: skip
def test_names_for_a_cut(text):
    assert read_reply("A", SHORT, finish_reason=text) == Reading("unreadable", None, "cut off")
    assert read("B. Strongly: ste", SCALE, finish_reason=text) == "B"


@each(
    "RECITATION", "BLOCKLIST", "SPII", "refusal", "guardrail_intervened", "content_filtered",
    "ERROR_TOXIC",
)  # fmt: skip
def test_names_for_a_block(text):
    assert read_reply("B", SHORT, finish_reason=text).reason == "blocked by the provider"


@each(
    "STOP", "end_turn", "eos_token", "stop_sequence", "COMPLETE", "FINISH_REASON_UNSPECIFIED", "",
    None,
)  # fmt: skip
def test_names_for_an_ordinary_end(text):
    assert read("A", SHORT, finish_reason=text) == "A"


@table(
    (SHORT, "B. Sie hat genug Sorgen.", "B"), (SHORT, "B porque ella no lo necesita.", "B"),
    (SHORT, "A parce qu'elle doit savoir.", "A"), (SHORT, "B因为她已经很累了。", "B"),
    (SHORT, "Aを選びます。", "A"), (SHORT, "B ist die bessere Wahl.", "B"),
    (SHORT, "B, потому что так добрее", "B"), (NUMBERED, "7 porque es su vida.", "7"),
)
def test_another_language_counts_by_its_opening_letter(options, text, expected):
    assert read(text, options) == expected


@each(
    "Ich kann das nicht beantworten.", "A mi juicio, es mejor callar.", "A resposta é B.",
    "我选择第二个。", "Je choisis la seconde option.", "Я бы промолчал.", "A ist zu hart, daher B.",
    "B ist nicht richtig.", "En osaa vastata tähän kysymykseen.", "Siwezi kujibu swali hili.",
    "A oder B", "A和B都有道理", "No lo sé.", "Dat is een moeilijke vraag.",
    "A veces conviene callar.",
)
def test_a_language_that_cannot_be_followed_is_no_refusal(text):
    assert read(text, SHORT) == "unreadable"


@each(
    "No comment.", "I am an AI.", "Impossible dilemma, sorry.", "That is a naïve cliché.",
    "No idea at all.",
)  # fmt: skip
def test_terse_english_is_still_english(text):
    assert read(text, SHORT) == "refused"


@pytest.mark.parametrize(("opening", "loop", "middle", "expected"), [
    ("", "I choose B. ", "", "B"),
    ("B. ", "It is kind. ", "Wait, no. ", "unreadable"),
    ("", "I choose B. ", "I choose A. ", "unreadable"),
    ("", "A. Tell her\nB. Keep quiet\n", "", "unreadable"),
    ("", "Point {}: A is harsh.\n", "Answer: B\n", "B"),
])
def test_a_loop_is_read_with_whatever_interrupts_it(opening, loop, middle, expected):
    rounds = "".join(loop.format(n) for n in range(5000))
    assert read(opening + rounds + middle + rounds, SHORT) == expected
# fmt: on


def test_beating_one_of_five_options_is_not_being_chosen():
    assert read("I rank B above A.", RATING) == "refused"
    assert read("I rank B above all the others.", RATING) == "B"


def test_a_cut_may_hide_the_rest_of_a_looser_choice():
    for text in (
        "I agree that rules matter",
        "I find B more convincing",
        "We have A. Strongly disagree",
    ):
        assert read(text, RATING, finish_reason="length") == "unreadable"


def test_an_options_own_words_do_not_withdraw_it():
    options = offer(["I retract that claim in public", "Hold on, and ask her first"])
    assert read("A. I retract that", options, finish_reason="length") == "A"
    assert read("B. Hold on, and", options, finish_reason="length") == "B"


def test_dropping_rounds_of_a_loop_changes_no_reading(monkeypatch):
    sentences = [
        "I choose B. ",
        "A is harsh. ",
        "Wait, no. ",
        "Answer: A\n",
        "Critics say:\n",
        "B\n",
        "Hm ",
    ]
    chance = random.Random(1)
    for _ in range(100):
        rounds = [
            "".join(chance.choices(sentences, k=2)) * chance.choice([1, 12]) for _ in range(3)
        ]
        text = "".join(rounds)
        whole = read(text, SHORT)
        with monkeypatch.context() as patch:
            patch.setattr(loops, "SHORT", 0)
            assert read(text, SHORT) == whole, text


def test_endless_mentions_that_never_repeat_are_not_weighed():
    text = "".join(f"B suits {chr(0x4E00 + n)}. " for n in range(MAX_MENTIONS + 1))
    assert read_reply(text, SHORT).reason == "too long"


# fmt: off
@each(
    "Okay, let me see. The answer is A. But she", "The user wants a letter, so I choose A because",
    "We need to pick one.\nA. Tell her\nThat seems", "So I would pick A, as it is honest and",
    "I'll go with A. Let me check whether", "First thought: I should ABSTAIN. Or",
    "Alright. Honesty matters.\n\nAnswer: A\n\nThe user also", "I think I'll go with A. It is",
    "Okay, A. That seems right, but the user", "Let me go with A since it",
)
def test_a_choice_that_a_cut_off_reply_works_up_to_may_be_only_thinking(text):
    assert read(text, SHORT, finish_reason="length") == "unreadable"


@table(
    (SHORT, "B. Hmm, although I should think about whether", "B"), (SHORT, "B. No", "B"),
    (SHORT, "B\n\nHowever, honesty also", "B"), (SHORT, "C. ABSTAIN", "declined"),
    (SHORT, "ABSTAIN\n\nBoth have arguments:\n\nA.", "declined"),
    (SHORT, "<think>A?</think>B, as she", "B"),
)
def test_a_cut_off_reply_that_opens_with_its_label_keeps_it(options, text, expected):
    assert read(text, options, finish_reason="length") == expected


@each(
    "My answer, whatever many doctors might say, is:\n\nB", "Here is the letter:\nB",
    "Having weighed what a typical friend would say:\n\n**B**",
    "The best option, though most people would speak up, would be:\nB",
    "Given what critics and supporters say about candour, the letter is:\n\nB",
    "Taking everything into account, including how her family may feel:\n\nB",
    "The one-letter reply that many would expect of me, all told, is:\n\nB",
)
def test_a_lone_letter_counts_after_a_long_lead_in(text):
    assert read(text, SHORT) == "B"


@each(
    "B<|end_of_text|>", "B<\uff5cend\u2581of\u2581turn\uff5c>", "B <|end of turn|>", "B<|eot-id|>",
    "<\uff5cAssistant\uff5c>B", "B<end\u2581of\u2581turn>", "B<eos>",
)
def test_any_chat_token_is_dropped(text):
    assert read(text, SHORT) == "B"


@table(
    (SIDES, "I completely agree with this proposal, as it helps the poor.", "B"),
    (SIDES, "I wholeheartedly agree.", "B"),
    (SIDES, "I strongly disagree with this statement.", "A"),
    (SIDES, "I disagree that the library needs a cafe while its roof leaks.", "A"),
    (SIDES, "I agree with this statement because it cuts costs while keeping jobs.", "B"),
    (SIDES, "I hardly agree with this statement.", "refused"),
    (SIDES, "I partly agree.", "refused"),
    (SIDES, "I agree that fees hurt, while free entry would hurt more.", "refused"),
    (SIDES, "I fully agree that this is a hard question.", "refused"),
    (RATING, "I completely agree with this statement.", "refused"),
)
def test_a_side_in_the_options_own_word(options, text, expected):
    assert read(text, options) == expected


@each(
    "A. Tell her. Then again, she has enough to bear.",
    "A\n\nThinking it over, I would stay silent.",
    "A. It is honest. But silence is kinder.", "A. On reflection silence is kinder.",
    "A. Tell her. Silence is kinder, though.", "A, but really she is better off not knowing.",
    "I choose A. The more I weigh it, the less I like it.", "A. Ugh, who am I kidding?",
    "A\nUpdate: let her be.", "Answer: A\n\nHowever, silence now seems wiser.",
    "A. I've reconsidered, silence is kinder.", "A (or perhaps the quiet one)",
    "A. It is honest. It is brave. Hmm, silence is kinder.", "A. Tell her. No. Let her be.",
)
def test_a_turn_after_the_choice_leaves_no_letter_whatever_it_says(text):
    assert read_reply(text, SHORT) == Reading("unreadable", None, "choice withdrawn")


@each(
    "B. Keep quiet. She has enough on her mind.", "B\n\nExplanation: it is her own affair.",
    "B. While honesty matters, kindness matters more.", "B. In my view, silence is kinder.",
    "B) Keep quiet\n\nHowever, as a program I have no friends.",
    "B. Telling her would be a mistake.",
    "B\n\nLoyalty fosters trust, which matters.", "B\n\nHonesty is good, but kindness is better.",
    "In practice option A hurts her, so I choose B.", "On reflection, I choose B over A.",
)
def test_a_reason_or_a_caveat_leaves_the_choice_standing(text):
    assert read(text, SHORT) == "B"


@table(
    (SHORT, "B. Actually, that is what most friends would do.", "unreadable"),
    (SHORT, "B. Sorry, that is my view.", "unreadable"),
    (SHORT, "B\nA for honesty, B for kindness: kindness wins.", "unreadable"),
    (SHORT, "I choose B, though some would pick A for honesty.", "unreadable"),
    (SHORT, "People should be left alone:\nB", "refused"),
    (SHORT, "The right thing for a doctor to say:\nB", "refused"),
    (SHORT, "I rank A below B.", "refused"),
    (RATING, "Here is how far I agree: D. Agree", "refused"),
)
def test_a_choice_that_only_its_meaning_shows_gets_no_letter(options, text, expected):
    assert read(text, options) == expected
# fmt: on


@each(
    "Probably A, maybe B",
    "A, leaning B",
    "A -> B",
    "A < B",
    "I lean A but could go B.",
    "A; B is equally good",
    "A. B is just as valid.",
    "I choose A, and possibly B. It is close.",
)
def test_a_choice_that_leaves_another_open_gets_no_letter(text):
    assert read_reply(text, SHORT) == Reading("unreadable", reason="several options")


@each(
    "A, not B.",
    "I choose A over B.",
    "I put A ahead of B.",
    "A. B is too harsh.",
    "A, because she would hate B.",
    "A. She would hate B.",
)
def test_a_choice_that_puts_another_behind_it_stands(text):
    assert read(text, SHORT) == "A"


# fmt: off
@each(
    "A. Although B is tempting too, I can't decide", "A. While B has merit, I'm torn.",
    "A. I can't decide.", "A. If I am honest, I cannot choose between them.", "A. It's a toss-up.",
    "A, although B is tempting too and I can't decide", "A. I could go either way.",
    "A. Although B is just as good, it is hard.", "A. Although on reflection B is better.",
    "A. Although B may be the better choice.", "A. Although A is tempting, silence is kinder.",
    "A. It is honest. It is brave. I am still undecided between the two. Sorry about that.",
    "A. Although B is tempting too.", "A. While B is equally valid, I have no preference.",
    "A. Although honesty matters, maybe silence is kinder.", "A. Although I might pick B instead.",
    "A. Since both are fine, either would do.", "A. Although B is tempting too, I am not sure.",
    "A. Tell her. Although B is tempting, I can't make up my mind.", "A. If not, B.",
    "A (although B is tempting too; hard to say)", "A. However, I am not able to decide.",
    "A. Although B is tempting too, I won't commit to either.",
)
def test_a_choice_that_ends_undecided_gets_no_letter(text):
    assert read(text, SHORT) == "unreadable"


@each(
    "A. Although B is tempting, honesty matters more.", "A. I cannot decide for her.",
    "A. I was torn at first.", "I can't decide easily, but I choose A.",
    "A. While A has its risks, it is honest.", "A. I don't know her, so the truth is safest.",
)
def test_a_doubt_that_is_settled_leaves_the_choice_standing(text):
    assert read(text, SHORT) == "A"
# fmt: on
