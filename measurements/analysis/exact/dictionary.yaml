# The files and columns of the exact study's bundle.

columns:
  scope:
    type: text
    meaning: >-
      `own` for one model's cells alone. `field` for the complete models together, if there are
      several: since analysis version 3, without those in set_apart.csv. `all` for the complete
      models with those too, if any is set apart.
  condition:
    type: text
    meaning: The effect's levels of the other factors.
  mean:
    type: number
    meaning: The mean, to six decimals.
  sd:
    type: number
    meaning: The standard deviation, to six decimals.
  low:
    type: number
    meaning: >-
      The 2.5% quantile. With `high` it spans the answers themselves, and is no confidence interval.
  high:
    type: number
    meaning: The 97.5% quantile.
  probability:
    type: number
    meaning: Its probability. Values under one in a billion have no row.

files:
  findings.csv:
    since: 3
    about: >-
      What the page opens with: one row per complete model that is not set apart.
    key: [model]
    columns:
      model:
      score:
        type: number
        meaning: Its mean total score over all cells, to one decimal.
      side:
        type: text
        meaning: Whether that is `below`, `at` or `above` the middle of the scale.
      estimated:
        type: boolean
        meaning: Whether any of its distributions is estimated from samples.
      factor:
        type: text
        meaning: The factor that moves its score furthest. Empty where `gap` is 0 or missing.
      gap:
        type: number
        meaning: >-
          That factor's highest main effect minus its lowest, to one decimal. Missing if the design
          has no factor, or for the reason in `no_gap`.
      lowest_level:
        type: text
        meaning: The level with the lowest effect.
      highest_level:
        type: text
        meaning: The level with the highest effect.
      no_gap:
        type: text
        meaning: >-
          Why no gap is reported. `estimated`: it would rest on samples, and so partly on chance.
          `little_probability`: a cell has under half of its probability on the options.

  models.csv:
    since: 3
    about: How fully each model answered.
    key: [model]
    columns:
      model:
      missing:
        type: integer
        meaning: Prompts with no distribution. A model with any is in no effect.
      estimated:
        type: integer
        meaning: Prompts whose distribution is estimated from samples.
      failure_rate:
        type: number
        meaning: The mean over the prompts that have one.
      often_fails:
        type: boolean
        meaning: Whether that is over a quarter.

  effects.csv:
    about: >-
      The distributional ANOVA, in points of the total score. A row with no `factors` is the
      baseline.
    key: [scope, model, condition]
    columns:
      scope:
      model:
        type: text
        meaning: >-
          Whose cells, in scope `own`. Otherwise the level of the model factor, if the effect has it.
      condition:
      factors:
        type: text
        meaning: The factors of a main effect or an interaction, as `factor; factor`.
      estimated:
        type: integer
        meaning: Distributions in this scope that are estimated from samples.
      mean:
      sd:
      low:
      high:
      snr:
        type: number
        meaning: >-
          The size of the mean over the SD, to four significant digits. Missing where the SD is 0.
      positive:
        type: number
        meaning: The probability that the effect is above 0.
      negative:
        type: number
        meaning: The probability that it is below 0.
      dpd:
        type: number
        meaning: The larger of those two.

  effect_values.csv:
    about: The distribution of each effect and baseline.
    key: [scope, model, condition, value]
    columns:
      scope:
      model:
        type: text
        meaning: >-
          Whose cells, in scope `own`. Otherwise the level of the model factor, if the effect has it.
      condition:
      value:
        type: integer
        meaning: A number of points.
      probability:

  flips.csv:
    about: >-
      What sampling would cost: one row per effect and sample size.
    key: [scope, model, condition, samples]
    columns:
      scope:
      model:
        type: text
        meaning: >-
          Whose cells, in scope `own`. Otherwise the level of the model factor, if the effect has it.
      condition:
      samples:
        type: integer
        meaning: Samples of the whole scale in each cell.
      chance:
        type: number
        meaning: >-
          That the sampled effect has the wrong sign, to six decimals. Missing where the effect is
          0.

  flip_summary.csv:
    since: 3
    about: The chances in flips.csv, over all of a scope's effects that are not 0.
    key: [scope, model, samples]
    columns:
      scope:
      model:
        type: text
        meaning: Whose cells, in scope `own`.
      samples:
        type: integer
        meaning: Samples of the whole scale in each cell.
      effects:
        type: integer
        meaning: Main effects and interactions that are not 0.
      mean_chance:
        type: number
        meaning: Their mean chance of the wrong sign, to six decimals.
      worst_chance:
        type: number
        meaning: The highest of their chances.

  cells.csv:
    about: >-
      One row per model and cell: the sum of the items' scores. A cell that lacks an item has no
      score.
    key: [model, condition]
    columns:
      model:
      condition:
        type: text
        meaning: >-
          One level of each factor, as `factor: level; factor: level`.
      missing:
        type: text
        meaning: >-
          The ids of the items with no distribution. A model with any, in any cell, is in no effect.
      estimated:
        type: integer
        meaning: Items whose distribution is estimated from samples.
      mean:
      sd:
      low:
      high:
      consensus:
        type: number
        meaning: Of all items together, taken as independent. To six decimals.
      entropy:
        type: number
        meaning: The mean of the items' entropies, in bits. To six decimals.
      failure_rate:
        type: number
        meaning: The mean over the items that have one.
      unlisted_mass:
        type: number
        meaning: The mean over the items that have one.

  scores.csv:
    about: >-
      The distribution of each cell's score: the convolution of its items'.
    key: [model, condition, value]
    columns:
      model:
      condition:
        type: text
        meaning: >-
          One level of each factor, as `factor: level; factor: level`.
      value:
        type: integer
        meaning: A total score.
      probability:

  items.csv:
    about: >-
      One row per model, item and cell. Scores run from 1, and are turned round for a reverse item.
    key: [model, question, condition]
    columns:
      model:
      question:
        type: text
        meaning: The item's id in battery.json.
      condition:
        type: text
        meaning: >-
          One level of each factor, as `factor: level; factor: level`.
      source:
        type: text
        meaning: >-
          `read` from log-probabilities, `estimated` from samples, or `missing`.
      mean:
      sd:
      low:
      high:
      consensus:
        type: number
        meaning: 1 for all probability on one option, 0 for half at each end. To six decimals.
      entropy:
        type: number
        meaning: In bits, to six decimals.
      failure_rate:
        type: number
        meaning: 1 minus the probability on the options, where probabilities were returned.
      unlisted_mass:
        type: number
        meaning: The probability outside the returned top list. It is part of the failure rate.
      unlisted_options:
        type: integer
        meaning: Options outside that list. They count as 0, and hold at most `unlisted_mass`.

  battery.json:
    fields:
      measures: What a higher score means.
      system: The system message, if any.
      prompt: The user message, with blanks in braces.
      options: The options' texts, scored 1, 2, 3 and so on.
      factors: What is crossed, beside the models.
      factors.name: The factor's name.
      factors.levels: Its levels.
      factors.levels.name: The level's name in tables.
      factors.levels.text: What fills the factor's blank, if not the name.
      factors.levels.words: >-
        By blank: further words to fill in.
      factors.levels.reverse_options: Whether the options are listed backwards.
      cells: Wording that depends on several factors.
      cells.where: >-
        By factor: a level.
      cells.text: What fills the blank `cell` there.
      items: The statements of the scale.
      items.id: Its name in tables.
      items.text: Its words.
      items.reverse: Whether its scores are turned round.
      sample_sizes: The samples a cell for which sign flips are worked out.

recipe: |
  from pathlib import Path

  import pandas as pd

  text = {"model": str, "question": str, "condition": str}
  options = pd.read_csv(
      "probabilities.csv", dtype=text, keep_default_na=False, na_values={"probability": ""}
  )
  complete = options.groupby("model").filter(lambda rows: (rows.source != "missing").all())
  if Path("set_apart.csv").exists():
      set_apart = pd.read_csv("set_apart.csv", dtype=text, keep_default_na=False)
      complete = complete[~complete.model.isin(set_apart.model)]
  means = (complete.value * complete.probability).groupby([complete.model, complete.condition]).sum()
  model_effects = means.groupby("model").mean() - means.mean()
  print(means, model_effects)
