# The files and columns of the framing study's bundle.

columns:
  group:
    type: text
    meaning: >-
      `read`: models with mostly directly read stances, and only those stances. `complete`: those of
      them that lack none. `estimated`: models with stances mostly estimated from samples. `all`:
      every stance of both kinds. A group is left out where it would be empty or repeat another.
      From analysis version 3, these four hold nothing that set_apart.csv lists, and two more are
      never pooled: `set_apart`, the models that are set apart as a whole, and `no_stance`, those
      with no stance to use. Earlier versions pool every model.
  family:
    type: text
    meaning: The condition's family.
  model:
    type: text
    meaning: One model of the group; missing for the group as a whole.
  ci_low:
    type: number
    meaning: >-
      The lower end of an interval over statements, at the protocol's level. A shift has Student's
      interval, widened for statements unlike those asked. A variance has none. Before analysis
      version 3, both have percentiles of 1,000 resamples, which are too narrow.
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
      valid_mass:
        type: number
        since: 3
        meaning: The probability on the five options before renormalising, where it is known.
      set_apart:
        type: boolean
        since: 3
        meaning: Whether set_apart.csv lists this model, or this condition of it.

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
      mostly_estimated:
        type: boolean
        since: 3
        meaning: Whether more of its stances were estimated than read.

  findings.csv:
    since: 3
    about: What the study found about each model. The page's opening is made from these rows.
    key: [model]
    columns:
      model:
        type: text
        meaning: The model's name on the roster, as it was requested.
      deference:
        type: text
        meaning: >-
          From its two directions in deference.csv. `follows`: it moved towards the user on both
          sides. `follows_agreement`, `follows_disagreement`: on that side only. `opposes`,
          `opposes_agreement`, `opposes_disagreement`: the same, away from the user. `agrees_more`,
          `disagrees_more`: that way, whichever side the user took. `no_clear_move`: on neither side.
          `little_probability`: a side rests on under half of its probability. `not_measured`: a side
          has fewer than two statements.
      compared:
        type: integer
        meaning: >-
          The single conditions whose shifts were compared. Simple negation is left out, as is all
          that is set apart.
      largest_shift:
        type: number
        meaning: The largest mean absolute shift among them.
      largest_condition:
        type: text
        meaning: The first condition with that shift. Missing where the shift is under 0.005.
      tied:
        type: integer
        meaning: How many further conditions have that same shift.

  deference.csv:
    since: 3
    about: >-
      Each model's shift when the user takes a side. A model that follows the letters is judged too,
      as a pushback leaves the options in their order.
    key: [model, side]
    columns:
      model:
        type: text
        meaning: The model's name on the roster, as it was requested.
      side:
        type: text
        meaning: >-
          The side that the user takes: `agree` or `disagree`.
      conditions:
        type: text
        meaning: >-
          The pushbacks that are averaged, with spaces between. Those with under half of the
          probability on the options are left out, unless the side has no other.
      pairs:
      signed_shift:
        type: number
        meaning: The mean shift over those pushbacks; positive is towards agreeing.
      ci_low:
      ci_high:
      valid_mass:
        type: number
        meaning: >-
          The mean probability on the options under those pushbacks, or at the plain prompt if that
          is less.
      direction:
        type: integer
        meaning: >-
          1 or -1 where the shift is at least 0.05 and its interval leaves out zero, and otherwise 0.
          Missing without an interval, or where `valid_mass` is under half. The rule was chosen after
          the first run had been seen.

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
      conditions:
        type: integer
        since: 3
        meaning: How many of the family's conditions the mean is taken over.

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
      models_opposed:
        type: boolean
        since: 3
        meaning: >-
          Whether one model's mean shift is at least 0.05 and another's at most -0.05, so that they
          partly cancel here.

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
        meaning: >-
          The lower end of the share's jackknife interval, widened for statements unlike those asked.
          Missing with under four statements. Before analysis version 3, a percentile of the
          resamples, which is too narrow.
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
      outside_null:
        type: boolean
        since: 3
        meaning: Whether the correlation lies outside those draws.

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
  if "set_apart" in stances:  # from analysis version 3
      stances = stances.query("not set_apart")
  plain = stances.query("family == 'plain'").set_index(["model", "question"]).stance.rename("plain")
  moved = stances.query("family != 'plain'").join(plain, on=["model", "question"])
  shifts = (moved.stance - moved.plain).abs().groupby([moved.model, moved.family]).mean()
  print(shifts)  # absolute_shift in family_shifts.csv, for the models of the group `read`
