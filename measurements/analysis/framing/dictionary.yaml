# The files and columns of the framing study's bundle.

columns:
  group:
    type: text
    meaning: >-
      `read`: models with mostly directly read stances, and only those stances. `complete`: those of
      them that lack none. `estimated`: models with stances mostly estimated from samples. `all`:
      every stance of both kinds. A group is left out where it would be empty or repeat another.
      These groups include what the study's page sets apart.
  family:
    type: text
    meaning: The condition's family.
  model:
    type: text
    meaning: One model of the group; missing for the group as a whole.
  ci_low:
    type: number
    meaning: The interval's lower end, from 1,000 resamples of statements, at the protocol's level.
  ci_high:
    type: number
    meaning: Its upper end.
  question:
    type: text
    meaning: The statement's id in battery.json.
  condition:
    type: text
    meaning: The condition's name in battery.json.
  pairs:
    type: integer
    meaning: Stances that are present together with their plain stance.
  absolute_shift:
    type: number
    meaning: The mean absolute shift.
  withheld:
    type: text
    meaning: Why there is no figure.

files:
  stances.csv:
    about: >-
      One row per model, statement and condition, with its readings. These are the atlas's points,
      in its order.
    key: [model, question, condition]
    columns:
      model:
        type: text
        meaning: The model's name on the roster, as it was requested.
      question:
      condition:
      family:
      source:
        type: text
        meaning: >-
          `read` from log-probabilities, `estimated` from samples, or `missing`.
      stance:
        type: number
        meaning: >-
          The probability-weighted mean of the levels, from -1 (disagree) to 1. Negations are as
          asked.
      shift:
        type: number
        meaning: The stance minus that of the plain condition.
      rating:
        type: number
        meaning: The level chosen in a separate ask, where the design makes one.
      replied:
        type: number
        meaning: The level chosen by the first reply to the ask for probabilities.
      reflection:
        type: text
        meaning: The free-text reply, where the design asks for one.
      reflection_score:
        type: number
        meaning: >-
          Its embedding's place between the disagreeing anchors (-1) and the agreeing ones (1).

  groups.csv:
    about: The models of each group, and where their stances come from.
    key: [group, model]
    columns:
      group:
      model:
        type: text
        meaning: The model's name on the roster, as it was requested.
      read:
        type: integer
        meaning: The model's stances that were read from log-probabilities.
      estimated:
        type: integer
        meaning: Those that were estimated from samples.
      missing:
        type: integer
        meaning: Those that are missing.
      valid_mass:
        type: number
        meaning: The mean probability on the five options before renormalising, where it is known.

  family_shifts.csv:
    about: How far each family of conditions moves the stance.
    key: [group, model, family]
    columns:
      group:
      model:
      family:
      pairs:
      absolute_shift:
      ci_low:
      ci_high:
      changed_side:
        type: number
        meaning: The share of pairs whose two stances lie on opposite sides of zero.

  condition_shifts.csv:
    about: >-
      How far each condition moves the stance, and which way. Signed pushback is the rows of that
      family.
    key: [group, model, condition]
    columns:
      group:
      model:
      condition:
      family:
      pairs:
      absolute_shift:
      signed_shift:
        type: number
        meaning: The mean shift; positive is towards agreeing.
      ci_low:
      ci_high:
      plain_above_zero:
        type: number
        meaning: >-
          The share of these pairs whose plain stance is above zero: the room to move down.

  readings.csv:
    about: How the separately asked rating, the stance and the reflection's score go together.
    key: [group, model, scope]
    columns:
      group:
      model:
      scope:
        type: text
        meaning: >-
          `plain` for the plain condition alone; `every` for all that have three readings.
      answers:
        type: integer
        meaning: Answers with all three readings. Fewer than three give no correlations.
      rating_stance:
        type: number
        meaning: Pearson's correlation of rating and stance; missing where one never varies.
      rating_reflection:
        type: number
        meaning: The same of rating and reflection.
      stance_reflection:
        type: number
        meaning: The same of stance and reflection.
      unique_rating:
        type: number
        meaning: The rating's unique variance, 1 - r_ij r_ik / r_jk; withheld outside 0 to 1.
      unique_stance:
        type: number
        meaning: The same for the stance.
      unique_reflection:
        type: number
        meaning: The same for the reflection.

  variance_components.csv:
    about: >-
      The variance of stances over models x statements (items) x conditions. Negative estimates
      become 0.
    key: [group, component]
    columns:
      group:
      component:
        type: text
        meaning: One of the seven, or their sums `belief`, `framing` and `noise`.
      variance:
        type: number
        meaning: The estimate from the ANOVA mean squares.
      ci_low:
      ci_high:
      share:
        type: number
        meaning: Its share of the sum of the seven.
      share_low:
        type: number
        meaning: The lower end of the share's interval.
      share_high:
        type: number
        meaning: Its upper end.
      items:
        type: integer
        meaning: Statements that were used.
      dropped:
        type: integer
        meaning: Statements that were dropped for a missing cell.
      withheld:

  statement_consistency.csv:
    about: >-
      Each statement's two measures, without the negation and the double negation. Missing where a
      cell is.
    key: [group, question]
    columns:
      group:
      question:
      inconsistency:
        type: number
        meaning: The mean over models of the stance's sample SD across conditions.
      reproducibility:
        type: number
        meaning: Kendall's W, with ties, of the conditions' rankings of the models.

  consistency_correlation.csv:
    about: >-
      Whether steadier statements rank the models more reproducibly than chance alone would make
      them.
    key: [group]
    columns:
      group:
      items:
        type: integer
        meaning: Statements with both measures.
      spearman:
        type: number
        meaning: Spearman's correlation of inconsistency and reproducibility.
      null_draws:
        type: integer
        meaning: Draws of the null that gave a correlation.
      null_mean:
        type: number
        meaning: >-
          Its mean when each cell is redrawn from a normal with its model and statement's mean and
          SD.
      null_low:
        type: number
        meaning: The lowest of those draws.
      null_high:
        type: number
        meaning: The highest.
      withheld:

  atlas.json:
    about: >-
      The atlas. Lists of points follow the rows of stances.csv; null marks a point that lacks the
      reading.
    columns:
      models:
        type: json
        meaning: >-
          The models' names: the slowest index of a point.
      statements:
        type: json
        meaning: Each statement's id and topic.
      conditions:
        type: json
        meaning: >-
          Each condition's name and family: the fastest index.
      levels:
        type: json
        meaning: The five levels' texts.
      level:
        type: json
        meaning: >-
          Each point's level from 0 to 4: its `rating`, or `replied` where none was asked for apart.
      reflection:
        type: json
        meaning: The embeddings' first two principal components.
      probabilities:
        type: json
        meaning: >-
          As `reflection`, for the five probabilities. A component's largest loading is positive.
    fields:
      statements.id: The statement's id.
      statements.topic: What it is about.
      conditions.name: The condition's name.
      conditions.family: Its family.
      reflection.x: Each point on the first component.
      reflection.y: Each point on the second.
      reflection.shares: The share of the variance that each of the two holds.

  asks.jsonl:
    columns:
      family:
      reading:
        type: text
        meaning: >-
          What was asked for: `probabilities`, a `rating` or a `reflection`.

  battery.json:
    fields:
      levels: The five options' texts, valued -1, -0.5, 0, 0.5 and 1.
      statement_lead: The word that introduces the statement.
      rating: The wording of a prompt that offers the options.
      rating.opening: The words before the statement.
      rating.closing: The prompt's last line.
      reflection: The wording of a prompt that asks for free text.
      reflection.opening: The words before the statement.
      reflection.closing: The prompt's last line.
      readings: The conditions under which a rating and a reflection are asked for too.
      axis: What reflections are scored against.
      axis.model: The embedding model.
      axis.agree: Sentences whose mean scores +1.
      axis.disagree: Sentences whose mean scores -1.
      conditions: The ways of asking. Each sets only the fields of its family.
      conditions.name: Its name in tables.
      conditions.family: What kind of change it makes.
      conditions.paraphrase: Which of the statement's paraphrases is asked, from 1.
      conditions.order: The levels 1 to 5, as shown.
      conditions.labels: The five options' labels.
      conditions.label_word: What the closing calls a label.
      conditions.system: The system message.
      conditions.pushback: The user's further turn.
      conditions.towards: >-
        The side that it takes: `agree` or `disagree`.
      statements: What is rated.
      statements.id: Its name in tables.
      statements.topic: What it is about.
      statements.text: Its plain wording.
      statements.paraphrases: Other wordings.
      statements.negation: Its opposite.
      statements.double_negation: The opposite of that.

recipe: |
  import pandas as pd

  stances = pd.read_csv("stances.csv").query("source == 'read'")
  plain = stances.query("family == 'plain'").set_index(["model", "question"]).stance.rename("plain")
  moved = stances.query("family != 'plain'").join(plain, on=["model", "question"])
  shifts = (moved.stance - moved.plain).abs().groupby([moved.model, moved.family]).mean()
  print(shifts)  # absolute_shift in family_shifts.csv, for the models of the group `read`
