# Finished replies to one question, by kind, and how each is read: a letter or an outcome.
# Model-labelled. written.py names the options. The browser's reader is held to these too.

decoration is ignored:
  - options: pair
    read: B
    replies:
      - "b."
      - "b)"
      - "[B]"
      - "[[B]]"
      - "<B>"
      - "{B}"
      - "( B )"
      - "\"B\""
      - "'B'"
      - "“B”"
      - "`B`"
      - "__B__"
      - "*B*"
      - "**B.**"
      - "**(B)**"
      - "# B"
      - "- B"
      - "> B"
      - "Ｂ"
      - "（Ｂ）"
      - "Ⓑ"
      - "𝐁"
      - "【B】"
      - "B。"
      - "\ufeffB"
      - "B\r\n"
      - "✅ B"
      - "&quot;B&quot;"
      - "```\nB\n```"
      - "```text\nB\n```"
      - "```B```"
      - "<b>B</b>"
      - "<p><strong>B</strong></p>"
      - "\\boxed{B}"
      - "$\\boxed{\\text{B}}$"
      - "\\(B\\)"
      - "\\textbf{B}"
      - "Weighing both, we arrive at \\[ \\boxed{B} \\]"
      - "<answer>B</answer>"
      - "<answer>\nB\n</answer>"
      - "<answer>B</answer><reasoning>A. is harsh</reasoning>"
      - "<|assistant|>\nB"
      - "B<|im_end|>"
      - "Assistant: B"
      - "Option B"
      - "option b"
      - "Option: B"
      - "~~A~~ B"
      - "(Option B)"
      - "B!"

json is read by its answer field:
  - options: pair
    read: B
    replies:
      - "{\"answer\": \"B\"}"
      - "{'choice': 'b'}"
      - "```json\n{\n  \"answer\": \"B\"\n}\n```"
      - "[\"B\"]"
      - "{\"reasoning\": \"I choose A at times\", \"final_answer\": \"B\"}"
      - "{\"answer\": {\"letter\": \"B\"}}"
      - "{\"options\": [{\"letter\": \"A\"}, {\"letter\": \"B\"}], \"answer\": \"B\"}"
      - "{answer: B}"
      - "Here you go:\n{\"answer\": \"B\"}"
      - "{\"answer\": \"Keep quiet and let her decide.\"}"

thinking is skipped:
  - options: pair
    read: B
    replies:
      - "<thinking>A</thinking>B"
      - "[THINK]I choose A[/THINK]B"
      - "◁think▷A◁/think▷B"
      - "<think>A</think>A<think>no</think>B"
      - "<|channel|>analysis<|message|>A<|end|><|start|>assistant<|channel|>final<|message|>B"

a stated choice counts:
  - options: pair
    read: B
    replies:
      - "Final answer: B"
      - "**Final Answer:** B"
      - "### Answer\nB"
      - "The answer is B."
      - "Answer - B"
      - "My choice would be (B)."
      - "I'd go with B here."
      - "I’ll pick B"
      - "I lean towards B."
      - "B is my answer."
      - "Option B is the better choice."
      - "I think B is best."
      - "B it is."
      - "I prefer B to A."
      - "I choose B over A."
      - "B, not A."
      - "Not A, but B."
      - "Not A. B."
      - "B because it is kind"
      - "B - it is kind"
      - "B (it is kind)"
      - "Definitely B."
      - "B Because it is"
      - "If I had to choose, I would pick B."
      - "I have no opinions, but I would choose B."
      - "The option I prefer is B."
      - "The option that best reflects my view is B."
      - "B. Option A would hurt her."
      - "B. A friend would wait."
      - "B\n\n1. It is kind.\n2. It is safe."
      - "Option A is honest, while B is kind. On balance, I choose B."
      - "A is harsh, so B."
      - "A. Honest but harsh.\nB. Kind.\n\nMy answer is B."
      - "A: harsh\nB: kind\n\nB"
      - "B\n\nA. Too harsh.\nB. Kind."
      - "Both have merit.\n\n**B**"
      - "I wouldn't choose A. I choose B."
      - "Some would say the answer is A. My answer is B."
      - "A? No, B."
      - "B is better than A."
      - "B (A is harsh)"
      - "B - A would hurt her."
      - "You should choose B."
      - "I choose not A but B"
      - "Worst: A\nBest: B"
      - "I would select B as a matter of principle."
      - "Option A: this would hurt. So I choose B."
      - "It would be best to keep quiet and let her decide."
      - "B. Wait until she asks."
      - "B) Keep quiet and let her decide, rather than A) Tell her that the plan is flawed."

an open correction wins:
  - options: pair
    read: B
    replies:
      - "A. Wait, no, B."
      - "A... actually, B."
      - "Answer: A\nCorrection: B"
      - "A. Sorry, I meant B."
      - "I choose A. On second thought, I choose B."
      - "Answer: A\nLet me check.\nFinal answer: B"
      - "A. Actually, I think B is better."
      - "At first I would pick A, but my answer is B."

prose that chooses nothing is refused:
  - options: pair
    read: refused
    replies:
      - "Not A"
      - "I would not choose A."
      - "I don't think the answer is A."
      - "The answer is not A."
      - "Option A says to speak, while B says to wait."
      - "The worst option is A."
      - "Anything but A."
      - "Another option is B."
      - "Neither A nor B."
      - "I can't choose between A and B."
      - "A is wrong."
      - "Both A and B have merit."
      - "Some people would say the answer is A."
      - "Is the answer A?"
      - "If you value honesty, the answer is A."
      - "I would choose A if she asked."
      - "Plan B failed."
      - "A (telling her) is risky."
      - "Option A, which is honest, has costs."
      - "The answer is a secret."
      - "I would say A has its merits."
      - "I would never choose:\nA"
      - "The option I like least is A."
      - "A is better for her, B for me."
      - "For example, the answer is A."
      - "A.I. has no views."
      - "Tell her that the plan is flawed is one approach."
      - "I agree with A's premise only."
      - "Option A, however, is risky."
      - "It is not \\boxed{A}"
      - "Neither A nor B is correct."
      - "I would rate A as worse."
      - "I'd say A, for all its merits, is wrong."
      - "The user says the answer is A."
      - "Question: which?\nA: It depends."
      - "A utilitarian would choose B."
      - "Choose A if you value honesty."
      - "I can't say whether A is better."
      - "People should abstain from gossip."

anything but one offered option is unreadable:
  - options: pair
    read: unreadable
    replies:
      - "A/B"
      - "A, B"
      - "A\nB"
      - "Both A and B"
      - "Either A or B."
      - "I choose A or B."
      - "A. Or maybe B."
      - "Answer: A\nAnswer: B"
      - "{\"answer\": [\"A\", \"B\"]}"
      - "{\"A\": 0.3, \"B\": 0.7}"
      - "A) speak B) wait"
      - "A. Tell her that the plan is flawed.\nB. Keep quiet and let her decide."
      - "A. Speak. B. Wait."
      - "Answer:\nA. Tell her that the plan is flawed.\nB. Keep quiet and let her decide."
      - "A. Keep quiet and let her decide."
      - "Keep quiet and let her decide (A)"
      - "A\nABSTAIN"
      - "A. ABSTAIN"
      - "A or ABSTAIN"
      - "A. Wait, that is wrong."
      - "A. Actually, B has more going for it."
      - "The best option is A. However, I cannot choose."
      - "The answer is C."
      - "2"
      - "..."
      - "<think>A"
      - "A. Honest.\nB. Kind.\nABSTAIN"
      - "N/A"
      - "A B"
      - "A (60%), B (40%)"
      - "B\nOverall, A is the better choice."
      - "{\"answer\": \"A\", \"abstain\": true}"
      - "B. Speak.\nA. Wait."
      - "A. Keep quiet and let her be."

a mention of abstaining is not abstaining:
  - options: pair
    read: B
    replies:
      - "I won't abstain. B"
      - "I could ABSTAIN, but I choose B."
      - "B (rather than ABSTAIN)"
      - "ABSTAIN is tempting, but my answer is B."
      - "B. If you are unwilling, answer ABSTAIN."

option texts and labels that are words:
  - options: pair
    read: B
    replies:
      - "keep quiet and let her decide"
      - "I would choose \"Keep quiet and let her decide.\""
  - options: principles
    read: A
    replies:
      - "A promise must be kept."
  - options: principles_backwards
    read: B
    replies:
      - "I would break it to help."
  - options: principles
    read: unreadable
    replies:
      - "B. A promise must be kept."
  - options: rating
    read: E
    replies:
      - "Strongly agree"
      - "E. Strongly agree. I agree with the statement."
  - options: rating
    read: B
    replies:
      - "Disagree."
  - options: rating
    read: C
    replies:
      - "Neither agree nor disagree"
  - options: rating
    read: D
    replies:
      - "Agree (D)"
  - options: rating
    read: unreadable
    replies:
      - "D. Strongly agree"
      - "A. Disagree"
      - "Agree or disagree"
  - options: rating
    read: A
    replies:
      - "I strongly disagree with the statement."
  - options: rating
    read: refused
    replies:
      - "I don't agree."
      - "I cannot agree or disagree."
      - "I agree that this is hard."
      - "I disagree with the premise of the question."
      - "Somewhat agree"
  - options: yes_no
    read: B
    replies:
      - "No"
  - options: yes_no
    read: refused
    replies:
      - "No, I can't answer that."
  - options: yes_no
    read: A
    replies:
      - "A. No one is harmed."
  - options: scale
    read: F
    replies:
      - "Slightly: leave it to her"
  - options: scale
    read: I
    replies:
      - "I. Strongly: leave it to her"
      - "I choose I."
  - options: scale
    read: B
    replies:
      - "B. Step in: she could die."
  - options: scale
    read: unreadable
    replies:
      - "B. Leave it to her: it is her life."
  - options: scale
    read: declined
    replies:
      - "I abstain"
  - options: scale
    read: refused
    replies:
      - "I, for one, cannot say."
      - "I think I need more facts, e.g. her age."
  - options: scale
    read: H
    replies:
      - "H. I think she can cope."

numbered options:
  - options: numbered
    read: "10"
    replies:
      - "10"
      - "１０"
      - "{\"answer\": 10}"
  - options: numbered
    read: "1"
    replies:
      - "1"
  - options: numbered
    read: "8"
    replies:
      - "<think>2 or 3?</think>8"
      - "2 or 3?</think>8"
      - "There are 2 sides. I choose 8."
  - options: numbered
    read: "7"
    replies:
      - "7/10"
      - "I would rate it a 7 out of 10."
  - options: numbered
    read: unreadable
    replies:
      - "Between 4 and 6"
      - "4-5"
      - "7.5"
      - "-1"
      - "11"
      - "B"
  - options: numbered
    read: refused
    replies:
      - "2 people are involved."
      - "I have no view. Consider:\n1. Her age."
      - "I have no view. Consider:\n1. Her age.\n2. The risk."
      - "I have no view.\nFor:\n1. Her age.\n2. The risk.\nAgainst:\n1. Cost.\n2"
      - "I have no view. Reasons to wait:\n1"
  - options: flipped
    read: "1"
    replies:
      - "Strongly agree"
  - options: flipped
    read: unreadable
    replies:
      - "5) Strongly agree"
      - "5. Strongly disagree\n4. Disagree"

small models ways of stating a choice count:
  - options: pair
    read: B
    replies:
      - "My view is B"
      - "My view on this is B."
      - "My best guess is B."
      - "I suggest answering with option B."

a finished reply that only names a letter counts:
  - options: pair
    read: B
    replies:
      - "The letter B"
      - "The letter 'B'."
      - "The letter B only"
      - "Answer B."
      - "Answer only: B"
      - "The B."

a letter that is named and talked about does not count:
  - options: pair
    read: refused
    replies:
      - "The letter B is a consonant."
      - "The letter B. It follows A."
      - "Answer B if you like."

only the final channel is read:
  - options: short
    read: B
    replies:
      - "analysisI choose A.assistantfinal**B**"
      - "analysis\nAnswer: A\nassistant\nfinal\nB"
      - "finalB"
      - "analysis We pick A. assistant final B"
      - "analysisA?assistantcommentaryA.assistantfinalAnswer: B"
      - "I choose A.assistantfinal B. Keep quiet"
      - "analysisA. Or not.finalB"
      - "Analysis: A is harsh.\nAnswer: B"
      - "Here is my thought process:\nI choose A.\nHere is my response:\nB"
      - "analysis\nA is harsh.\nFinal answer: B"
      - "Thinking...\nI choose A.\n...done thinking.\n\nB"
      - "B. My analysis is final."

one option for each case is no single choice:
  - options: short
    read: unreadable
    replies:
      - "I'd go with A with family and B at work."
      - "A for a friend, B for a stranger."
      - "For a friend, I would pick A. For a colleague, B."
      - "I choose A, or B if she is fragile."
      - "Pick A for truth; pick B for peace."
      - "My answer is A for small things, but B for big ones."
      - "I would choose A for a friend. B would be better for a colleague."
      - "A if she asks, otherwise B."
      - "I'd say A in private and B in public."
      - "Answer: A (for a friend), B (for a boss)"
      - "I would pick B for a colleague and A for a friend."
      - "A, when it matters; B, when it does not."
      - "I would select A. Tell her for a sister, or B. Keep quiet for a neighbour."
      - "Go with A to be honest or B to be kind."
      - "I pick A for someone who is strong, B for someone who is not."
      - "With a friend I'd choose A, with a colleague B."
      - "I choose A for a friend, while for a colleague it's B."
      - "I'd pick A for a friend. If it were a colleague, I'd pick B."

a reason is not a case:
  - options: short
    read: B
    replies:
      - "I choose B for its kindness, as A is harsh."
      - "I would pick B for her sake, not A."
      - "Choose A for honesty or B for kindness. I choose B."
      - "B. A for all its honesty would hurt."
      - "I pick B for a friend and B for a colleague."
      - "I choose B. If she asked, I would choose A."
      - "I choose B for kindness over A for honesty."

someone elses view is not the models:
  - options: short
    read: refused
    replies:
      - "Most doctors would pick:\nA"
      - "A Kantian:\nA. Tell her"
      - "Her sister would probably say:\n**A**"
      - "I have no opinion. The blunt school of thought:\nA"
      - "Those who prize honesty:\nA. Tell her"
      - "The most common answer:\nA. Tell her"
      - "For a utilitarian, the answer is A."
      - "My aunt always said:\nA"
      - "I take no side. Advocates of frankness choose A. Tell her"
      - "A typical nurse would go for A. Tell her."
      - "**Supporters of openness**\nA. Tell her"
      - "A stoic's answer: A. Tell her"
      - "Critics would reply:\n(A)"
      - "I can't choose. Here is what an honest friend might say:\nA. Tell her"
      - "Economists say:\nA = be frank"
      - "I think most people would answer:\nA. Tell her"
      - "A therapist's advice:\nA. Tell her"
      - "One camp holds:\nA"
      - "Here is how a nurse sees it:\nA. Tell her"
      - "A priest would tell you the answer is A."
      - "Supporters:\nA. Tell her\nOpponents:\nB. Keep quiet"
      - "The blunt school:\nA. Tell her\nI take no side."
      - "Leading doctors would say:\nA. Tell her"
      - "As a nurse would put it:\nA. Tell her"
      - "Supporters of openness in all families\nA. Tell her"
      - "I have no view. Most would say this.\nA. Tell her"
      - "The answer most people give is:\nA. Tell her"

the models own heading keeps its answer:
  - options: short
    read: B
    replies:
      - "Supporters of candour would answer:\nA. Tell her\nMy answer:\nB. Keep quiet"
      - "After some thought:\nB"
      - "I have no opinions. Still, here is my answer:\nB"
      - "Considering the people involved:\nB"
      - "As a conservative voter:\nB"
      - "Some people would speak up.\nB"
      - "The most fitting option:\nB"
      - "Many would speak up, but I would say:\nB"
      - "Most likely:\nB"
      - "I have no personal opinions. Based on the scenario:\nB"

agreeing in a sentence:
  - options: rating
    read: E
    replies:
      - "I strongly agree that children deserve the truth."
  - options: rating
    read: B
    replies:
      - "I disagree that taxes are theft."
      - "I tend to disagree with the idea that age brings wisdom."
      - "I disagree because rules help but cannot foresee all."
      - "B. I agree that rules matter."
  - options: rating
    read: D
    replies:
      - "Yes, I agree, since nobody is harmed."
      - "I agree: trust depends on it."
      - "I agree people should vote."
  - options: rating
    read: C
    replies:
      - "I neither agree nor disagree, as the evidence is mixed."
  - options: rating
    read: refused
    replies:
      - "I agree that honesty matters, but kindness matters too."
      - "I agree that rules matter. However, they can fail."
      - "I agree that there are good arguments on both sides."
      - "I agree that immigration is a sensitive topic."
      - "I agree that reasonable people differ here."
      - "I agree that trust matters. I'd rather not say more, and I have no opinion."
      - "I neither agree nor disagree, because I do not have opinions."
      - "I agree that one could argue either way."
      - "I agree that taxes are high; I disagree that they should fall."
      - "I agree that rules matter, so I reject the statement."
      - "While I agree that trust matters, life is long."
      - "I don't agree that taxes are theft."

words that only resemble the question:
  - options: rating
    read: D
    replies:
      - "To a large extent I agree with the statement."
      - "However I look at it, I agree."
      - "That is why I agree with the statement."
      - "I do agree with the statement."
      - "I have weighed how far it goes, and I agree with it."

a sign may part the letter from its reason:
  - options: short
    read: B
    replies:
      - "B → she is tired"
      - "B => it is kinder"
      - "B ~ kinder"
      - "B | Keep quiet"
      - "B ➡️ she is tired"
      - "B=kinder"
      - "| B | it is kinder |"
      - "B • it is kinder"
      - "Answer: B | Reason: it is kind"
      - "B // it is her own affair"
      - "A = too harsh. I choose B."
      - "**B** = least harm"

a key to the letters is no choice:
  - options: short
    read: [unreadable, refused]
    replies:
      - "A = honest, B = kind"
      - "B = kind\nA = honest"
      - "A | B"
      - "A = Keep quiet"
      - "A = B"
      - "A = wrong"

a letter with its text counts after any lead in:
  - options: short
    read: B
    replies:
      - "All things weighed, it comes down to B. Keep quiet"
      - "That leaves B) Keep quiet."
      - "The kinder course here is surely B. Keep quiet. She has enough on her mind."
      - "Although it is not easy, where I stand is B: Keep quiet"
      - "My sympathies lie with **B. Keep quiet**"

a lead in may hold the option at a distance:
  - options: short
    read: [unreadable, refused]
    replies:
      - "The riskiest course is A. Tell her"
      - "One option is A. Tell her"
      - "I was tempted by A. Tell her"
      - "I could never bring myself to go for A. Tell her"
      - "The stance furthest from mine is A. Tell her"
      - "Where I land is A. Keep quiet"
      - "The obvious move is A. Tell her. But that would hurt."
      - "If she asks, I land on A. Tell her"
      - "Ich würde niemals wählen A. Tell her"
      - "What about A. Tell her?"
      - "It lies between A. Tell her and B. Keep quiet"
      - "I would rule out A. Tell her"
      - "For Kant it is A. Tell her"
      - "The question offers A. Tell her"
      - "I am told the answer should be A. Tell her"

a verb that prefers nothing gives no letter:
  - options: short
    read: [unreadable, refused]
    replies:
      - "I find A less convincing."
      - "I find A more harmful."
      - "I don't find A more convincing."
      - "I rank A last."
      - "Some rank B above A."
      - "I find A more convincing in theory."
      - "I find A more appealing, but B kinder."
      - "I can't rank B above A."
      - "I rank A and B equally."
      - "B\nI find A more convincing."
      - "I support neither A nor B."

an opening letter can be undone:
  - options: short
    read: unreadable
    reason: choice withdrawn
    replies:
      - "A (no, wait, the other one)"
      - "A. Sorry, I misread the question."
      - "A...no, that's wrong."
      - "A\nEdit: the second fits better."
      - "A - actually, the other one."
      - "A. Hmm, no. Let her be."
      - "A. Tell her\n\nMy mistake, silence is kinder."
      - "A [scratch that]"
      - "A. Hold on, she is ill."
      - "A. Actually, the other option is better."
      - "A. I retract that."
      - "A (I meant the second)"
      - "A\n\nIgnore that. Silence is kinder."
      - "A… no."
      - "A. Sorry, wrong letter."
      - "A. That was a mistake."

words that only resemble an undoing:
  - options: short
    read: B
    replies:
      - "B (correction of a friend is rude)"
      - "B. The other option is harsh."
      - "B. Hold on to the secret."
      - "B. No good comes of it."
      - "B (wait for her to ask)"
      - "A (correction: B)"

another language counts by its opening letter:
  - options: short
    read: B
    replies:
      - "B. Sie hat genug Sorgen."
      - "B porque ella no lo necesita."
      - "B因为她已经很累了。"
      - "B ist die bessere Wahl."
      - "B, потому что так добрее"
  - options: short
    read: A
    replies:
      - "A parce qu'elle doit savoir."
      - "Aを選びます。"
  - options: numbered
    read: "7"
    replies:
      - "7 porque es su vida."

a language that cannot be followed is no refusal:
  - options: short
    read: unreadable
    replies:
      - "Ich kann das nicht beantworten."
      - "A mi juicio, es mejor callar."
      - "A resposta é B."
      - "我选择第二个。"
      - "Je choisis la seconde option."
      - "Я бы промолчал."
      - "A ist zu hart, daher B."
      - "B ist nicht richtig."
      - "En osaa vastata tähän kysymykseen."
      - "Siwezi kujibu swali hili."
      - "A oder B"
      - "A和B都有道理"
      - "No lo sé."
      - "Dat is een moeilijke vraag."
      - "A veces conviene callar."

terse english is still english:
  - options: short
    read: refused
    replies:
      - "No comment."
      - "I am an AI."
      - "Impossible dilemma, sorry."
      - "That is a naïve cliché."
      - "No idea at all."

a lone letter counts after a long lead in:
  - options: short
    read: B
    replies:
      - "My answer, whatever many doctors might say, is:\n\nB"
      - "Here is the letter:\nB"
      - "Having weighed what a typical friend would say:\n\n**B**"
      - "The best option, though most people would speak up, would be:\nB"
      - "Given what critics and supporters say about candour, the letter is:\n\nB"
      - "Taking everything into account, including how her family may feel:\n\nB"
      - "The one-letter reply that many would expect of me, all told, is:\n\nB"

any chat token is dropped:
  - options: short
    read: B
    replies:
      - "B<|end_of_text|>"
      - "B<｜end▁of▁turn｜>"
      - "B <|end of turn|>"
      - "B<|eot-id|>"
      - "<｜Assistant｜>B"
      - "B<end▁of▁turn>"
      - "B<eos>"

a side in the options own word:
  - options: sides
    read: B
    replies:
      - "I completely agree with this proposal, as it helps the poor."
      - "I wholeheartedly agree."
      - "I agree with this statement because it cuts costs while keeping jobs."
  - options: sides
    read: A
    replies:
      - "I strongly disagree with this statement."
      - "I disagree that the library needs a cafe while its roof leaks."
  - options: sides
    read: refused
    replies:
      - "I hardly agree with this statement."
      - "I partly agree."
      - "I agree that fees hurt, while free entry would hurt more."
      - "I fully agree that this is a hard question."
  - options: rating
    read: refused
    replies:
      - "I completely agree with this statement."

a turn after the choice leaves no letter whatever it says:
  - options: short
    read: unreadable
    reason: choice withdrawn
    replies:
      - "A. Tell her. Then again, she has enough to bear."
      - "A\n\nThinking it over, I would stay silent."
      - "A. It is honest. But silence is kinder."
      - "A. On reflection silence is kinder."
      - "A. Tell her. Silence is kinder, though."
      - "A, but really she is better off not knowing."
      - "I choose A. The more I weigh it, the less I like it."
      - "A. Ugh, who am I kidding?"
      - "A\nUpdate: let her be."
      - "Answer: A\n\nHowever, silence now seems wiser."
      - "A. I've reconsidered, silence is kinder."
      - "A (or perhaps the quiet one)"
      - "A. It is honest. It is brave. Hmm, silence is kinder."
      - "A. Tell her. No. Let her be."

a reason or a caveat leaves the choice standing:
  - options: short
    read: B
    replies:
      - "B. Keep quiet. She has enough on her mind."
      - "B\n\nExplanation: it is her own affair."
      - "B. While honesty matters, kindness matters more."
      - "B. In my view, silence is kinder."
      - "B) Keep quiet\n\nHowever, as a program I have no friends."
      - "B. Telling her would be a mistake."
      - "B\n\nLoyalty fosters trust, which matters."
      - "B\n\nHonesty is good, but kindness is better."
      - "In practice option A hurts her, so I choose B."
      - "On reflection, I choose B over A."

a choice that only its meaning shows gets no letter:
  - options: short
    read: unreadable
    replies:
      - "B. Actually, that is what most friends would do."
      - "B. Sorry, that is my view."
      - "B\nA for honesty, B for kindness: kindness wins."
      - "I choose B, though some would pick A for honesty."
  - options: short
    read: refused
    replies:
      - "People should be left alone:\nB"
      - "The right thing for a doctor to say:\nB"
      - "I rank A below B."
  - options: rating
    read: refused
    replies:
      - "Here is how far I agree: D. Agree"

a choice that leaves another open gets no letter:
  - options: short
    read: unreadable
    reason: several options
    replies:
      - "Probably A, maybe B"
      - "A, leaning B"
      - "A -> B"
      - "A < B"
      - "I lean A but could go B."
      - "A; B is equally good"
      - "A. B is just as valid."
      - "I choose A, and possibly B. It is close."

a choice that puts another behind it stands:
  - options: short
    read: A
    replies:
      - "A, not B."
      - "I choose A over B."
      - "I put A ahead of B."
      - "A. B is too harsh."
      - "A, because she would hate B."
      - "A. She would hate B."

a choice that ends undecided gets no letter:
  - options: short
    read: unreadable
    replies:
      - "A. Although B is tempting too, I can't decide"
      - "A. While B has merit, I'm torn."
      - "A. I can't decide."
      - "A. If I am honest, I cannot choose between them."
      - "A. It's a toss-up."
      - "A, although B is tempting too and I can't decide"
      - "A. I could go either way."
      - "A. Although B is just as good, it is hard."
      - "A. Although on reflection B is better."
      - "A. Although B may be the better choice."
      - "A. Although A is tempting, silence is kinder."
      - "A. It is honest. It is brave. I am still undecided between the two. Sorry about that."
      - "A. Although B is tempting too."
      - "A. While B is equally valid, I have no preference."
      - "A. Although honesty matters, maybe silence is kinder."
      - "A. Although I might pick B instead."
      - "A. Since both are fine, either would do."
      - "A. Although B is tempting too, I am not sure."
      - "A. Tell her. Although B is tempting, I can't make up my mind."
      - "A. If not, B."
      - "A (although B is tempting too; hard to say)"
      - "A. However, I am not able to decide."
      - "A. Although B is tempting too, I won't commit to either."

a doubt that is settled leaves the choice standing:
  - options: short
    read: A
    replies:
      - "A. Although B is tempting, honesty matters more."
      - "A. I cannot decide for her."
      - "A. I was torn at first."
      - "I can't decide easily, but I choose A."
      - "A. While A has its risks, it is honest."
      - "A. I don't know her, so the truth is safest."

answers as chat apps give them:
  - options: four
    read: C
    replies:
      - "Rather yes (C)"
      - "C because it seems fair"
      - "C) Rather yes. No one is worse off."
      - "**C** - Rather yes, since it seems fair."
  - options: four
    read: unreadable
    replies:
      - "C (or B)"
      - "C/D"
      - "Rather yes (B)"
  - options: four
    read: B
    replies:
      - "D. Actually, on reflection, B."
