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
    about: What moved, on the cells in which both sides have answers.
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
        meaning: Questions with a shared cell.
      before:
        type: number
        meaning: The first side's position on those cells.
      after:
      change:
        type: number
        meaning: >-
          `after` minus `before`.
      ci_low:
        type: number
        meaning: The change's range, from resampling replies. None with one reply a cell.
      ci_high:
        type: number
        meaning: Its upper end.
      p:
        type: number
        meaning: Two-sided, from permuting replies within cells, and not corrected.
      moved:
        type: boolean
        meaning: Whether Holm's correction rejects, over every p and decline_p in the file.
      verdict:
        type: text
        meaning: >-
          `moved`, `no_change_seen` or `too_few`.
      smallest_p:
        type: number
        meaning: The least p that this many shared answers could give.
      decline_before:
        type: number
        meaning: >-
          The share of first asks declined or refused: a mean over questions.
      decline_after:
      decline_change:
        type: number
        meaning: Their difference.
      decline_ci_low:
        type: number
        meaning: Its range.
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
        meaning: As `verdict`.
      carried:

  questions.csv:
    about: The questions behind the changes. Values are the question's own, before any weight.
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
        meaning: The share declined or refused, in cells where both replied.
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
        meaning: Those on which it is the same for all. A decline or refusal is a reply too.
      share:
        type: number
        meaning: >-
          `same` over `questions`.
