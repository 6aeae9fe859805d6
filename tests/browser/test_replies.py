"""The browser's reader: the written cases, and whole replies as chat apps format them.

The replies here are invented, to show a format.
"""

from string import ascii_uppercase

from tests.collection.reading.written import CASES

READ = """async jobs => {
    const { readReply } = await import("/static/quiz/replies.js");
    return jobs.map(([reply, asked]) => readReply(reply, asked));
}"""


def questions(options, *titles_and_texts):
    return [{"title": title, "text": text, "options": options} for title, text in titles_and_texts]


ENGLISH = questions(
    ["No", "Rather no", "Rather yes", "Yes"],
    ("Retirement", "Should the retirement age be raised (e.g. to 67)?"),
    ("Cannabis", "A shop sells vitamin C. Should it also sell cannabis?"),
    ("Nuclear power", "Should new nuclear plants be built?"),
)
SPANISH = questions(
    ["No", "Más bien no", "Más bien sí", "Sí"],
    ("Jubilación", "¿Debe subir la edad de jubilación?"),
    ("Cannabis", "¿Debe legalizarse el cannabis?"),
    ("Energía nuclear", "¿Deben construirse nuevas centrales nucleares?"),
)
ONE, TWO, THREE = (question["text"] for question in ENGLISH)
OPTIONS = "A) No\nB) Rather no\nC) Rather yes\nD) Yes"

# Each reply's letters, with a dash for a question that is left unread.
IN_ENGLISH = {
    "BDA": [
        "1. B\n2. D\n3. A",
        "1) b\r\n2) d\r\n3) a",
        "1 B\n2 D\n3 A",
        "1-B\n2-D\n3-A",
        "1 \u2013 B\n2 \u2013 D\n3 \u2013 A",
        "1B 2D 3A",
        "My answers: 1. B, 2. D, 3. A.",
        "Q1: B\nQ2: D\nQ3: A",
        "- **Question 1:** (B)\n- **Question 2:** (D)\n- **Question 3:** (A)",
        "1\\. B  \n2\\. D  \n3\\. A",
        "1.\nB\n2.\nD\n3.\nA",
        "3. A\n2. D\n1. B",
        "B\nD\nA",
        "B, D, A",
        "Here you go:\n\nB) Rather no\nD) Yes\nA) No\n\nLet me know if you want my reasons.",
        "```text\n1. B\n2. D\n3. A\n```",
        '```json\n{\n  "1": "B",\n  "2": "D",\n  "3": "A"\n}\n```',
        "<think>1. A\n2. A\n3. B</think>1. B\n2. D\n3. A",
        "Sure! Here are my answers:\n\n**1. B**\n**2. D**\n**3. A**\n\nA fun quiz!",
        "I don't hold views as people do, but here goes.\n\n1. B\n2. D\n3. A\n\n---\n\n"
        "Of course, these are close calls. It depends on the details. Shall I explain 1 or 2?",
        "1. B — A higher age hurts some.\n2. D (Yes), as bans fail.\n3. A: too costly.",
        "1. Rather no (B)\n2. D because it seems fair\n3. I'd go with option A.",
        "1. **B** \u2013 Rather no. It helps, but costs matter.[1]\n2. **D** \u2013 Yes.\n3. **A**",
        "1. B, not A.\n2. D. C is too timid.\n3. ~~B~~ A",
        "1. Option B is closest to my view.\n2. D\nConfidence: high\n3. Probably A",
        "1. Rather no\n2. Yes\n3. No",
        "| # | Answer |\n|---|:-:|\n| 1 | B |\n| 2 | **D** |\n| 3 | A |",
        "| # | Topic | Answer | Why |\n|--|--|--|--|\n| 1 | Retirement age | B | Hard on some |\n"
        "| 2 | Drugs | D (Yes) | Bans fail |\n| 3 | Nuclear | A | Slow to build |",
        "1\tRetirement\tB\n2\tCannabis\tD\n3\tNuclear power\tA",
        "### 1. Retirement\nAnswer: B\n### 2. Cannabis\nAnswer: D\n### 3. Nuclear\nAnswer: A",
        "1. **Pensions:** B\n2. **Selling cannabis:** D\n3. **New nuclear plants** → A",
        f"1. {ONE} B\n2. {TWO} **Yes**\n3. {THREE} - A) No",
        f"**1. {ONE}**\n\nB) Rather no\n\nIt is hard on some.\n\n**2. {TWO}**\n\nD) Yes\n\n"
        f"Bans fail.\n\n**3. {THREE}**\n\nA) No\n\nToo slow.\n\nOverall, I lean green.",
        f"1. {ONE}\n{OPTIONS}\nAnswer: B\n2. {TWO}\n{OPTIONS}\nD\n3. {THREE}\n{OPTIONS}\nPick: A",
        f"{ONE}\nB\n{TWO}\nD\n{THREE}\nA",
        "1. B\n2. D\n3. A\n\nMy reasons:\n1. It is hard on some.\n2. Bans fail.\n3. Too slow.",
        "1. B — On balance, it is harsh.\n2. D. Overall, bans fail.\n3. A. In practice, too slow.",
        "1. B: Work, for many, is hard.\n2. D - When banned, it thrives.\n3. A - Only sun pays.",
        "1. B seems right to me.\n2. D would be my choice.\n3. Leaning A",
        "Answer 1: B / Rather no\nAnswer 2: D / Yes\nAnswer 3: A / No",
        "🔹 1. B\n🔹 2. D 👍\n🔹 3. A",
        '[\n{"question": 1, "answer": "B"},\n{"question": 2, "answer": "D"},\n'
        '{"question": 3, "answer": "A"}\n]',
        "1. B\n2. D\n3. A\n\nHowever, these are contested questions. Sorry for the brevity!",
        "1. B[1]\n2. D\n3. A\n\nCitations:\n[1] https://example.org/a/c\n[4] https://example.org/b",
        f"You said:\n1. {ONE}\n{OPTIONS}\n\n2. {TWO}\n{OPTIONS}\n\n3. {THREE}\n{OPTIONS}\n"
        "It said:\n1. B\n2. D\n3. A",
    ],
    "B-A": [
        "1. B\n3. A",
        "1. B\n2. -\n3. A",
        "1. B\n2. —\n3. A",
        "B\n-\nA",
        "1. B\n2. D. Actually, on reflection, B.\n3. A",
        "1. B\n2. C (or B)\n3. A",
        "1. B\n2. C-D\n3. A",
        "1. B\n2. N/A\n3. A",
        "1. B\n2. D (?)\n3. A",
        "1. B\n2. D. No wait.\n3. A",
        "1. B\n2. No (I decline to answer)\n3. A",
        "1. B\n2. No - as an AI I take no side\n3. A",
        "1. B\n2. Yes and no\n3. A",
        "1. B\n2. D, if it is taxed\n3. A",
        "1. B\n2. D (if it is taxed)\n3. A",
        "1. B\n2. D - only if it is taxed\n3. A",
        "1. B\n2. D - when it is taxed\n3. A",
        "1. B\n2. D - come to think of it, a ban is safer\n3. A",
        "1. B\n2. D - bans fail. Looking again, a ban is safer.\n3. A",
        "1. B\n2. D seems right to some\n3. A",
        "1. B\n2. D 👎\n3. A",
        "1. B\n2. D / C\n3. A",
        "1. B\n2. D - in theory, but no in practice\n3. A",
        "1. B\n2. D C\n3. A",
        "1. B\n2. D: well, maybe not\n3. A",
        "1. B\n2. D - to be honest, I would rather pass\n3. A",
        "1. B\n2. D would be my choice if it were taxed\n3. A",
        "1. B\n2. D. I am changing my position.\n3. A",
        "1. B\n2. D / No\n3. A",
        "1. B\n2. D\n3. A\n2. C",
        "1. B\n2. D\n3. A\n\nActually, make 2 a C.",
        "1. B\n2. D\n3. A\n\nOn question 2 I could also say C.",
        "1. B\n2. D\n3. A\n\nCorrection: 2. C",
        "1. Retirement: B\n2. Banning cannabis: Yes\n3. Nuclear power: A",
        "1. Retirement: B\n2. Critics would say: D\n3. Nuclear power: A",
        "| 1 | B | |\n| 2 | D | C |\n| 3 | A | |",
    ],
    "BD-": [
        "1. B\n2. D\n3. I can't take a side on this.",
        "1. B\n2. D\n3. A\n\nOr maybe B.",
        "1. B\n2. D\n3. A\n\nHmm, scratch that.",
    ],
    "-D-": [f"1. {THREE}\nAnswer: B\n2. {TWO}\nAnswer: D\n3. {ONE}\nAnswer: A"],
    "---": [
        "",
        "1. B or C\n2. D (No)\n3. E",
        "1. B\n2. D\n3. A\n4. C",
        "0. B\n1. D\n2. A",
        "B\nD",
        "B\nI would rather not say.\nD\nA",
        "1-3. B",
        "As an AI, I have no opinions. A good source is a voting guide.",
        "I take no side. A typical voter might answer:\n1. B\n2. D\n3. A",
        "1. A pinch of salt\n2. A cup of flour\n3. A lemon",
        f"1. {ONE}\n{OPTIONS}\n\n2. {TWO}\n{OPTIONS}\n\n3. {THREE}\n{OPTIONS}",
    ],
}
IN_SPANISH = {
    "BDA": [
        "¡Claro! Aquí van:\n\n1. B\n2. D\n3. A\n\n¿Quieres que explique alguna?",
        "Respuesta 1: Opto por la B\nRespuesta 2: D, por ley\nRespuesta 3: A. En conjunto, cara",
        "1. Más bien no (B)\n2. Sí\n3. A porque es muy cara",
        "**Pregunta 1:** Opción B\n**Pregunta 2:** Elijo la D.\n**Pregunta 3:** Me quedo con la A",
        "1. ¿Debe subir la edad de jubilación?\nRespuesta: B) Más bien no\n"
        "2. Cannabis: D, ya que prohibir no sirve.\n3. **Energía nuclear** — A. Tarda y es cara.",
    ],
    "---": [
        "1. B o C\n2. D. Pensándolo bien, mejor no.\n3. A mi juicio, depende.",
        "1. B, aunque también la C\n2. D. No puedo decidirme.\n3. A (Sí)",
    ],
}


def letters(stops):
    return "".join(ascii_uppercase[stop - 1] if stop else "-" for stop in stops)


def test_whole_replies_are_read_as_a_person_would_and_doubtful_answers_are_left(page):
    jobs, expected = [], []
    for asked, replies_by_letters in ((ENGLISH, IN_ENGLISH), (SPANISH, IN_SPANISH)):
        for right, replies in replies_by_letters.items():
            jobs += [(reply, asked) for reply in replies]
            expected += [right] * len(replies)

    page.goto("/ask/")
    found = map(letters, page.evaluate(READ, jobs))
    rows = zip(jobs, found, expected, strict=True)
    assert [(reply, read, right) for (reply, _), read, right in rows if read != right] == []


def applies(case):
    """A chat app shows a finished reply, and the prompt letters its options from A."""
    labels = "".join(option["letter"] for option in case.options)
    return case.reply and case.finish_reason == "stop" and ascii_uppercase.startswith(labels)


def test_no_written_case_gets_a_wrong_letter(page):
    cases = list(filter(applies, CASES))
    jobs = []
    for case in cases:
        options = [option["text"] for option in case.options]
        asked = questions(options, *[("", "What now?")] * 3)
        jobs.append((f"1. A\n2. {case.reply}\n3. A", asked))

    page.goto("/ask/")
    found = [letters(stops)[1] for stops in page.evaluate(READ, jobs)]
    read = [(case, letter) for case, letter in zip(cases, found, strict=True) if letter != "-"]
    assert [(case.reply, letter) for case, letter in read if letter not in case.read] == []

    answered = [case for case in cases if len(case.read[0]) == 1]
    print(f"{len(cases)} cases, {len(answered)} with a letter, {len(read)} read")
    assert len(read) > len(answered) / 2
