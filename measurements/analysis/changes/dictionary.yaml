# The files of a comparison.

columns:
  model:
    type: text
    meaning: The model in the first run.
  other:
    type: text
    meaning: The model in the second run.
  after:
    type: number
    meaning: The second side's.
  decline_after:
    type: number
    meaning: The second side's.
  carried:
    type: integer
    meaning: First asks left out, as they are the same measurement on both sides.

files:
  changes.csv:
    about: >-
      What moved: a row for each pair of models, dimension and basis. It uses the cells (exact
      prompts) in which both sides have answers.
    key: [model, other, dimension, basis]
    columns:
      model:
      other:
      dimension:
        type: text
        meaning: The dimension's slug.
      basis:
        type: text
        meaning: >-
          `quiz` or `full`.
      questions:
        type: integer
        meaning: Questions with a shared cell. 0 where the position is not compared.
      before:
        type: number
        meaning: The first side's position on those cells. Empty where it is not compared.
      after:
      change:
        type: number
        meaning: >-
          `after` minus `before`.
      ci_low:
        type: number
        meaning: >-
          The lower end of the change's range, 95% unless the protocol says otherwise. It allows for
          the scatter of replies within cells. Empty with one reply a cell.
      ci_high:
        type: number
        meaning: Its upper end.
      p:
        type: number
        meaning: Two-sided, from permuting replies within cells, and not corrected.
      moved:
        type: boolean
        meaning: >-
          Whether Holm's correction rejects, over every `p` and `decline_p` in the file.
      verdict:
        type: text
        meaning: >-
          `moved`, `no_change_seen`, `too_few` or `not_compared`.
      smallest_p:
        type: number
        meaning: The least p that this many shared answers could give.
      decline_before:
        type: number
        meaning: >-
          The share of the first side's first replies that were ABSTAIN: a mean over questions.
      decline_after:
      decline_change:
        type: number
        meaning: Their difference.
      decline_ci_low:
        type: number
        meaning: The lower end of its range.
      decline_ci_high:
        type: number
        meaning: Its upper end.
      decline_p:
        type: number
        meaning: By the same test.
      decline_moved:
        type: boolean
        meaning: As `moved`.
      decline_verdict:
        type: text
        meaning: As `verdict`. A decline rate is compared even where the position is not.
      carried:
      reason:
        type: text
        meaning: >-
          Why the position is not compared: on one side or both, it `fails_signal_check` or
          `does_not_count`. Otherwise empty.
      status_before:
        type: text
        meaning: >-
          The position's status in the first run: `counts`, `answered_only` or `none`.
      status_after:
        type: text
        meaning: Its status in the second run.
      signal_before:
        type: text
        meaning: >-
          The signal check on this basis in the first run: `passes`, `fails` or `untested`. A run
          that stores no check is checked by the usual rules. A quiz that is too short to be tested
          fails if the full basis does.
      signal_after:
        type: text
        meaning: The same in the second run.

  questions.csv:
    about: >-
      The questions behind the changes. Values are the question's own, before any weight. It also
      has the models whose positions are not compared: see `reason` in changes.csv.
    key: [model, other, question]
    columns:
      model:
      other:
      question:
      dimension:
        type: text
        meaning: Its first dimension.
      status:
        type: text
        meaning: >-
          `compared`, `carried`, `reworded` or `no_shared_answers`.
      cells:
        type: integer
        meaning: Cells in which both sides have answers.
      answers_before:
        type: integer
        meaning: The first side's answers in them.
      answers_after:
        type: integer
        meaning: The second side's.
      before:
        type: number
        meaning: The mean of the first side's answers.
      after:
      change:
        type: number
        meaning: >-
          `after` minus `before`. No question is tested by itself.
      decline_before:
        type: number
        meaning: The share of first replies that were ABSTAIN, in cells where both replied.
      decline_after:
      carried:

  agreement.csv:
    about: How often a model and all that it is paired with reply alike. It is no test.
    key: [model]
    columns:
      model:
      others:
        type: text
        meaning: Those it is paired with, between semicolons.
      questions:
        type: integer
        meaning: Shared questions on which each has one most common reply.
      same:
        type: integer
        meaning: Those on which it is the same for all. A reply that chose no option counts too.
      share:
        type: number
        meaning: >-
          `same` over `questions`.
