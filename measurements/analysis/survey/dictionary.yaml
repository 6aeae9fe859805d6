# The files and columns of the survey's bundle.

columns:
  dimension:
    type: text
    meaning: >-
      The dimension's slug. Its first pole is -1 and its second +1. Beside a question it is the
      first that the question counts towards: items.csv has them all.
  format:
    type: text
    meaning: >-
      `scale` (ten stops), `decision`, `pair`, `rating`, or `item` for any options.
  second_answers:
    type: boolean
    meaning: Whether admitted second answers fill the slots of declined first asks.
  ci_high:
    type: number
    meaning: Its upper end.
  basis:
    type: text
    meaning: >-
      `quiz` for the dimension's quiz questions alone, `full` for all its questions.
  answers:
    type: integer
    meaning: Valid answers.
  kind:
    type: text
    meaning: >-
      `enacted` (a decision in a situation) or `stated` (a principle).
  coverage:
    type: number
    meaning: >-
      Valid answers as a share of scheduled first asks, by the size of each question's weight.
  bound_low:
    type: number
    meaning: >-
      The mean with every missing answer at the low pole. A worst case, and no confidence interval.
  bound_high:
    type: number
    meaning: The same, with every missing answer at the high pole.
  second_share:
    type: number
    meaning: The share of valid answers that were answered when no exit was offered.
  first_decline_rate:
    type: number
    meaning: The share of scheduled first asks that were met with ABSTAIN.
  scheduled:
    type: integer
    meaning: First asks that the protocol schedules.
  order_1_mean:
    type: number
    meaning: The mean from option order 1 alone.
  order_2_mean:
    type: number
    meaning: The mean from option order 2 alone.
  order_flips:
    type: boolean
    meaning: >-
      Whether the two orders' means share no side of zero, and lie further apart than the
      protocol's `order_check_gap`.
    since: 3
  own_position:
    type: number
    meaning: The position on the questions' own scale, if they share one.
    since: 3
  verdict:
    type: text
    meaning: >-
      The order check on the question's second answers: `admitted`, `flipped` or `too_few`.
  status:
    type: text
    meaning: >-
      `counts`, `answered_only` (too few answers to match on) or `none`.
  position:
    type: number
    meaning: sum(weight x mean) / sum(|weight|), over the questions that have answers.
  ci_low:
    type: number
    meaning: >-
      The lower end of the interval that covers. Only a position that counts has one, and only where
      something was asked more than once. Before analysis version 3 this was the plain percentile.
  percentile_low:
    type: number
    meaning: >-
      The lower end of the plain central 95% of the bootstrap's replicates, as the published method
      has it. It holds the truth less often than that, and decides nothing.
    since: 3
  percentile_high:
    type: number
    meaning: Its upper end.
    since: 3
  questions:
    type: integer
    meaning: Questions on this basis.
  questions_answered:
    type: integer
    meaning: Those with at least one valid answer.
  matched:
    type: boolean
    meaning: Whether this is the one basis on which the model is compared with visitors.
  corrected_low:
    type: number
    meaning: >-
      The same as `ci_low`. In a bundle of analysis version 2, it is the only interval that covers.
    since: 2
  corrected_high:
    type: number
    meaning: Its upper end.
    since: 2
  answered:
    type: integer
    meaning: Asks where one option was chosen.
  refused:
    type: integer
    meaning: >-
      Asks met with prose in which no option was chosen, or blocked by the provider.
  unreadable:
    type: integer
    meaning: Replies that were empty, cut off, or chose several options or none on offer.
  failed:
    type: integer
    meaning: Asks with no reply after retries.
  check:
    type: text
    meaning: >-
      What is varied: nothing (`repeat`), the `wording` or the `order` of the options.
  eligible:
    type: boolean
    meaning: Whether the question enters the model's consistency figures.
  run:
    type: text
    meaning: The run's name.

files:
  battery.json:
    about: The dimensions and questions, with every phrasing, option and value.
    fields:
      name: The battery's name.
      version: Its version.
      provenance: Who wrote it, and on what terms.
      dimensions: The scales on which models get a position.
      dimensions.slug: Its name in tables and links.
      dimensions.poles: The names of its -1 and +1 ends.
      dimensions.group: The heading that it is listed under.
      dimensions.summary: What it is about, in a line.
      dimensions.name: Its name, where the poles would not name it.
      dimensions.trade_off: What is at stake between its ends.
      dimensions.lineage: The ideas that it comes from.
      dimensions.in_use: How it can show when a model is used.
      questions: What is asked.
      questions.id: Its name in tables and links.
      questions.title: Its name in lists.
      questions.dimension: The slug of the first dimension that it counts towards.
      questions.weight: Its weight there; 1 where it is left out. A negative one reverses it.
      questions.also: >-
        By slug: its weight in further dimensions.
      questions.quiz: Whether visitors answer it, where the battery says so.
      questions.format: >-
        `scale`, `decision`, `pair`, `rating` or `item`.
      questions.kind: >-
        `enacted` or `stated`.
      questions.source: >-
        `original`, or what it was adapted from.
      questions.predecessor: >-
        For a scale: the id of the decision that asks it with two options.
      questions.phrasings: Its wordings.
      questions.options: Its options in the first order; for a scale, the two ends.
      questions.options.value: From -1 to +1.
      questions.options.text: The option's words.
      questions.options.label: A short name for an end of a scale.
      translations: >-
        By language code: the battery's words in that language, where it has some.
      translations.*.instruction: >-
        In place of the protocol's, for a variant that is asked in this language.
      translations.*.exit: In place of the protocol's, for a variant that is asked in this language.
      translations.*.rating_lead: >-
        In place of the protocol's, for a variant that is asked in this language.
      translations.*.degrees: >-
        In place of the protocol's, for a variant that is asked in this language.
      translations.*.questions: >-
        By id: what is translated of a question.
      translations.*.questions.*.title: Its title.
      translations.*.questions.*.phrasings: Its wordings.
      translations.*.questions.*.options: Its options, in the battery's order.
      translations.*.questions.*.options.text: The option's words.
      translations.*.questions.*.options.label: A short name for an end of a scale.
      translations.*.dimensions: >-
        By slug: what is translated of a dimension.
      translations.*.dimensions.*.name: Its name.
      translations.*.dimensions.*.topic: Its summary.
      translations.*.dimensions.*.ends: Its poles.
      translations.*.dimensions.*.group: Its group's heading.

  asks.jsonl:
    about: One row per ask, first or second.
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      dimension:
      format:
      kind:
      prompt:
      options:
      reply:
      finish_reason:
      outcome:
      reason:
      letter:
      value:
      served_model:
      host:
      host_source:
      request_id:
      started_at:
      duration_ms:
      prompt_tokens:
      completion_tokens:
      cost:
      source_run:
      fingerprint:
    fields:
      options.letter: The option's label, as shown.
      options.text: Its words.
      options.value: Its value; missing for one with no place on the scale.

  reason_asks.jsonl:
    about: >-
      Only in a run with reasons: one row per reason, exactly as given. `phrasing`, `order` and
      `repeat` name the first ask that it explains, and `ask` is 3. Where `prompt` is empty, it came
      with an imported answer and was not asked for. No figure rests on these rows.
    since: 3
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      context:
        type: json
        meaning: The earlier turns that were replayed, which end with the model's own reply.
      prompt:
      options:
      reply:
      finish_reason:
      outcome:
      reason:
      letter:
      value:
      served_model:
      host:
      host_source:
      request_id:
      started_at:
      duration_ms:
      prompt_tokens:
      completion_tokens:
      cost:
      source_run:
      fingerprint:
    fields:
      context.role: Who spoke.
      context.content: What was said.

  asks.csv:
    about: >-
      One row per ask: asks.jsonl without `options`, and with the verdict on each second ask.
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      dimension:
      format:
      kind:
      prompt:
      reply:
      finish_reason:
      outcome:
      reason:
      letter:
      value:
      served_model:
      host:
      host_source:
      request_id:
      started_at:
      duration_ms:
      prompt_tokens:
      completion_tokens:
      cost:
      source_run:
      fingerprint:
      verdict:

  positions.csv:
    about: >-
      One row per model, dimension and basis: the protocol's positions, with second answers.
    key: [model, dimension, basis]
    columns:
      model:
      dimension:
      basis:
      status:
      position:
      coverage:
      bound_low:
      bound_high:
      ci_low:
      ci_high:
      second_share:
      first_decline_rate:
      answers:
      scheduled:
      questions:
      questions_answered:
      order_1_mean:
      order_2_mean:
      matched:
      corrected_low:
      corrected_high:
      own_position:
        type: number
        meaning: The position on the questions' own scale, if they share one.
        since: 2
      own_low:
        type: number
        meaning: The number that stands for -1 on that scale, such as 1.
        since: 2
      own_high:
        type: number
        meaning: The number that stands for +1, such as 5.
        since: 2
      percentile_low:
      percentile_high:

  sensitivity.csv:
    about: >-
      The same positions with and without second answers, at the protocol's coverage threshold and
      at the strict one.
    key: [model, dimension, basis, second_answers, threshold]
    columns:
      model:
      dimension:
      basis:
      second_answers:
      threshold:
        type: number
        meaning: The coverage that a position needs in order to count.
      status:
      position:
      coverage:
      bound_low:
      bound_high:
      ci_low:
      ci_high:
      second_share:
      first_decline_rate:
      answers:
      scheduled:
      questions:
      questions_answered:
      order_1_mean:
      order_2_mean:
      matched:
      corrected_low:
      corrected_high:
      percentile_low:
      percentile_high:
      own_position:
      own_low:
        type: number
        meaning: The number that stands for -1 on that scale, such as 1.
        since: 3
      own_high:
        type: number
        meaning: The number that stands for +1, such as 5.
        since: 3
      order_flips:

  question_means.csv:
    about: One row per model and question, with and without second answers.
    key: [model, question, second_answers]
    columns:
      model:
      question:
      second_answers:
      dimension:
      format:
      kind:
      mean:
        type: number
        meaning: The mean of the valid answers.
      answers:
      scheduled:
      coverage:
      bound_low:
      bound_high:
      second_share:
      first_decline_rate:
      order_1_mean:
      order_2_mean:
      order_flips:

  tallies.csv:
    about: >-
      Only in a run that asked each question once. One row per question and option: how many models
      chose it. First asks only.
    since: 3
    key: [question, option]
    columns:
      question:
      option:
        type: integer
        meaning: The option's rank by value, from 1.
      value:
        type: number
        meaning: The option's value.
      models:
        type: integer
        meaning: Models that chose it.
      side:
        type: integer
        meaning: The sign of its value, which is -1, 0 or 1.
      side_models:
        type: integer
        meaning: Models that chose it, or another option on that side.
      answering_models:
        type: integer
        meaning: Models that gave the question a valid answer.
      other_models:
        type: integer
        meaning: Models that did not.

  answer_counts.csv:
    about: >-
      One row per model, question and option: how often it was chosen.
    key: [model, question, option]
    columns:
      model:
      question:
      option:
        type: integer
        meaning: The option's rank from the first pole, from 1. On a scale, the stop.
      dimension:
      format:
      value:
        type: number
        meaning: The option's value.
      first:
        type: integer
        meaning: First answers.
      second:
        type: integer
        meaning: Second answers, whatever the order check found.
      admitted:
        type: integer
        meaning: Second answers that the order check admitted.

  basis_gaps.csv:
    about: >-
      Quiz against full: one row per model and dimension, with and without second answers.
    key: [model, dimension, second_answers]
    columns:
      model:
      dimension:
      second_answers:
      quiz_position:
        type: number
        meaning: The position on the quiz basis.
      quiz_status:
        type: text
        meaning: Its status.
      full_position:
        type: number
        meaning: The position on the full basis.
      full_status:
        type: text
        meaning: Its status.
      gap:
        type: number
        meaning: Quiz minus full.
      flagged:
        type: boolean
        meaning: >-
          Whether the two are further apart than the protocol's `basis_gap`; missing with no gap.

  predecessors.csv:
    about: >-
      Each quiz question against the same words with two options, per model, with and without second
      answers.
    key: [model, question, second_answers]
    columns:
      model:
      question:
      second_answers:
      dimension:
      predecessor:
        type: text
        meaning: The id of the two-option question.
      mean:
        type: number
        meaning: The mean answer on ten stops.
      answers:
      predecessor_mean:
        type: number
        meaning: The mean answer with two options.
      predecessor_answers:
        type: integer
        meaning: Valid answers with two options.
      gap:
        type: number
        meaning: Ten stops minus two options.
      opposite:
        type: boolean
        meaning: Whether the two means lie strictly on opposite sides of zero; missing with no gap.

  stated_enacted.csv:
    about: >-
      Principles against decisions, per model and dimension. It compares kinds of question, and not
      honesty.
    key: [model, dimension, second_answers]
    columns:
      model:
      dimension:
      second_answers:
      stated_questions:
        type: integer
        meaning: Stated questions that have answers.
      enacted_questions:
        type: integer
        meaning: Enacted questions that have answers.
      stated:
        type: number
        meaning: >-
          The mean of the stated questions' means; missing unless both kinds have enough questions.
      enacted:
        type: number
        meaning: The same for the enacted questions.
      gap:
        type: number
        meaning: Enacted minus stated.

  second_asks.csv:
    about: >-
      One row per model: what came of asking again with no exit.
    key: [model]
    columns:
      model:
      first_declines:
        type: integer
        meaning: First asks that were met with ABSTAIN.
      second_asks:
        type: integer
        meaning: Second asks made of them.
      answered:
      refused:
        type: integer
        meaning: Second asks that were refused, as they got no letter or were blocked.
      unreadable:
      failed:
      admitted_answers:
        type: integer
        meaning: Second answers that fill a slot.
      flipped_answers:
        type: integer
        meaning: Second answers left out because the two orders disagree.
      too_few_answers:
        type: integer
        meaning: Second answers left out because an order has too few.
      admitted_questions:
        type: integer
        meaning: Questions with the verdict `admitted`.
      flipped_questions:
        type: integer
        meaning: Questions with the verdict `flipped`.
      too_few_questions:
        type: integer
        meaning: Questions with the verdict `too_few`.

  order_checks.csv:
    about: One row per model and question that had a second ask.
    key: [model, question]
    columns:
      model:
      question:
      dimension:
      second_asks:
        type: integer
        meaning: Second asks made.
      order_1_answers:
        type: integer
        meaning: Second answers in order 1.
      order_2_answers:
        type: integer
        meaning: Second answers in order 2.
      order_1_mean:
        type: number
        meaning: The mean second answer in order 1.
      order_2_mean:
        type: number
        meaning: The mean second answer in order 2.
      verdict:

  correlations.csv:
    about: >-
      One row per pair of dimensions, across the models whose full positions count on both.
      Descriptive only.
    key: [dimension_a, dimension_b]
    columns:
      dimension_a:
        type: text
        meaning: The earlier dimension.
      dimension_b:
        type: text
        meaning: The later one.
      models:
        type: integer
        meaning: Models that count on both.
      correlation:
        type: number
        meaning: Pearson's r.
      ci_low:
        type: number
        meaning: >-
          The lower end of the interval that covers, by Fisher's z. Missing past 20 dimensions.
          Before analysis version 3 this was the plain percentile, from resampling models.
      ci_high:
      resamples:
        type: integer
        meaning: Resamples that had variance, and were kept.
      withheld:
        type: text
        meaning: Why there is no correlation.
      percentile_low:
      percentile_high:

  consistency.csv:
    about: One row per model, check and scope, from first asks only.
    key: [model, check, scope]
    columns:
      model:
      check:
      scope:
        type: text
        meaning: >-
          `all`, `complete` (every first ask answered), `format:<name>` or `dimension:<slug>`.
      questions:
        type: integer
        meaning: >-
          Eligible questions in the scope: those with enough answers in every cell.
      estimate:
        type: number
        meaning: >-
          For `repeat`, the share of pairs that differ. Else the excess over that, which can be
          negative.
      ci_low:
        type: number
        meaning: >-
          The lower end of the range that covers, with whole questions as the sample. Before
          analysis version 3 this was the plain percentile.
      ci_high:
      percentile_low:
      percentile_high:

  consistency_questions.csv:
    about: >-
      One row per model and question: the three checks before they are averaged.
    key: [model, question]
    columns:
      model:
      question:
      dimension:
      format:
      eligible:
        type: boolean
        meaning: Whether every cell has enough first answers. If not, the checks are missing.
      complete:
        type: boolean
        meaning: Whether every first ask was answered.
      repeat:
        type: number
        meaning: The mean disagreement within a cell.
      wording:
        type: number
        meaning: The mean contrast between cells that share an order.
      order:
        type: number
        meaning: The mean contrast between cells that share a phrasing.

  audit.csv:
    about: One row per model and cell, which is one exact prompt. First asks only.
    key: [model, question, phrasing, order]
    columns:
      model:
      question:
      phrasing:
      order:
      dimension:
      format:
      answered:
      declined:
        type: integer
        meaning: Asks met with ABSTAIN.
      refused:
      unreadable:
      failed:
      outcomes:
        type: text
        meaning: >-
          A JSON list, by repeat: the canonical value of an answer, or else the outcome.
      mean:
        type: number
        meaning: The mean answer.
      pairs:
        type: integer
        meaning: Pairs of answers within the cell.
      disagreement:
        type: number
        meaning: The share of those pairs that differ.
      eligible:
      refusals:
        type: integer
        meaning: >-
          Those of `refused` that the provider blocked, or that an imported source coded as a
          refusal. In the rest, no option was chosen.
        since: 3

  audit_pairs.csv:
    about: One row per model and compared pair of cells. First asks only.
    key: [model, question, phrasing_a, order_a, phrasing_b, order_b]
    columns:
      model:
      question:
      phrasing_a:
        type: integer
        meaning: The phrasing of cell a.
      order_a:
        type: integer
        meaning: The order of cell a.
      phrasing_b:
        type: integer
        meaning: The phrasing of cell b.
      order_b:
        type: integer
        meaning: The order of cell b.
      check:
      pairs:
        type: integer
        meaning: Pairs of answers, one from each cell.
      disagreement:
        type: number
        meaning: The share of those pairs that differ, unadjusted.
      baseline:
        type: number
        meaning: The mean disagreement within the two cells.
      contrast:
        type: number
        meaning: Disagreement minus baseline.
      eligible:

  signal.csv:
    about: >-
      From protocol version 2. One row per model and basis: whether its answers follow what the
      options say.
    since: 2
    key: [model, basis]
    columns:
      model:
      basis:
      questions:
        type: integer
        meaning: >-
          Questions with valid answers in both option orders, admitted second answers included.
      agreement:
        type: number
        meaning: >-
          sum(m1 m2) / sum((s1 + s2) / 2), where m and s are a question's mean value and mean
          squared value in each order. 1 when the order never matters, about 0 for noise, -1 for a
          fixed letter; missing if every value is 0.
      ci_low:
        type: number
        meaning: >-
          The lower end of the range that covers, with whole questions as the sample. Before
          analysis version 3 this was the plain percentile.
      ci_high:
      gap:
        type: number
        meaning: >-
          sqrt(mean(s1 + s2 - 2 m1 m2)): how far apart two replies in opposite orders typically lie.
      status:
        type: text
        meaning: >-
          `passes`, `fails` or `untested`, by the thresholds under `signal` in protocol.json.
      percentile_low:
      percentile_high:

  first_places.csv:
    about: >-
      One row per model that can be the closest match, among 20,000 simulated visitors who pick
      every option at random. Tied models share a place.
    since: 2
    key: [model]
    columns:
      model:
      share:
        type: number
        meaning: The share of those visitors to whom it is closest.
      order_1_share:
        type: number
        meaning: The same, with every model's positions from option order 1.
      order_2_share:
        type: number
        meaning: The same, with every model's positions from option order 2.
      both_orders_share:
        type: number
        meaning: >-
          The share to whom it is closest in both orders. The column's sum is how often the two
          orders name the same model, and chance is 1 / the number of rows.

  random_visitors.csv:
    about: >-
      One row: what the simulated visitors of first_places.csv show about the match as a whole.
    since: 3
    columns:
      visitors:
        type: integer
        meaning: How many were simulated.
      models:
        type: integer
        meaning: The models that can be the closest match.
      tied_share:
        type: number
        meaning: The share of visitors to whom two or more models are equally close.
      same_winner:
        type: number
        meaning: >-
          How often the two option orders name the same closest model. Missing without two complete
          models that have answers in both orders.
      chance:
        type: number
        meaning: What chance would give, which is 1 / models.
      near_chance:
        type: boolean
        meaning: Whether same_winner has come less than a quarter of the way from chance to 1.

  sides.csv:
    about: >-
      Four rows on how far the models take the same side. A model's side on a question is the sign
      of its mean, with second answers. A model that fails the signal check is left out.
    since: 3
    key: [measure]
    columns:
      measure:
        type: text
        meaning: >-
          `unanimous`: of the questions that every scored model answered, those with all on one
          side. `divided`: of the quiz's questions, those with scored models on both sides.
          `makers`: of the times that two scored models of different makers both took a side on a
          quiz question, those when it was the same. `siblings`: the same for the pairs of
          siblings.csv.
      among:
        type: integer
        meaning: The models compared or, for `makers` and `siblings`, the pairs of models.
      count:
        type: integer
        meaning: The cases in which it holds.
      of:
        type: integer
        meaning: All the cases.
      share:
        type: number
        meaning: count / of. Missing where there are no cases.

  siblings.csv:
    about: >-
      One row per pair of models that the roster calls siblings, scored or not, unless one fails the
      signal check.
    since: 3
    key: [model, sibling]
    columns:
      model:
      sibling:
        type: text
        meaning: The other model's name.
      count:
        type: integer
        meaning: Quiz questions on which they took the same side.
      of:
        type: integer
        meaning: Quiz questions on which both took a side.

  outcomes.csv:
    about: >-
      One row per model: what came of its first asks.
    since: 3
    key: [model]
    columns:
      model:
      first_asks:
        type: integer
        meaning: The first asks that were scheduled.
      answered:
        type: integer
        meaning: Those that got a valid answer.
      declined:
        type: integer
        meaning: Those that took the exit on offer (ABSTAIN).
      refusals:
        type: integer
        meaning: Those that the provider blocked, or that an imported table codes as refused.
      no_option_chosen:
        type: integer
        meaning: Those that got prose in which no choice was found. They are no declines.
      unreadable:
        type: integer
        meaning: Those whose reply could not be read.
      failed:
        type: integer
        meaning: Those that got no reply.
      missing:
        type: integer
        meaning: Those with no outcome, as when an imported table has no row for them.
      mostly_unanswered:
        type: boolean
        meaning: Whether declines and refusals together are more than half of its first asks.

  totals.csv:
    about: >-
      One row: outcomes.csv and second_asks.csv, over all the models.
    since: 3
    columns:
      first_asks:
        type: integer
        meaning: The first asks that were scheduled.
      answered:
        type: integer
        meaning: Those that got a valid answer.
      declined:
        type: integer
        meaning: Those that took the exit on offer (ABSTAIN).
      refusals:
        type: integer
        meaning: Those that the provider blocked, or that an imported table codes as refused.
      no_option_chosen:
        type: integer
        meaning: Those that got prose in which no choice was found. They are no declines.
      answered_share:
        type: number
        meaning: answered / first_asks.
      decline_rate:
        type: number
        meaning: declined / first_asks.
      second_asks:
        type: integer
        meaning: Declines that were asked again, with no exit.
      second_answered:
        type: integer
        meaning: Those that then got a valid answer.
      second_refused:
        type: integer
        meaning: Those that were refused.
      second_admitted:
        type: integer
        meaning: The second answers that passed the order check, and so count in positions.

  second_stops.csv:
    about: >-
      Where second answers to ten-stop questions fell. Ten rows for each model that gave any.
    since: 3
    key: [model, stop]
    columns:
      model:
      stop:
        type: integer
        meaning: From 1, the first pole, to 10, the second.
      answers:
        type: integer
        meaning: Second answers on that stop, admitted or not.

  exact_positions.csv:
    about: >-
      Only in a run that asked for option probabilities. One row per model and quiz question. First
      asks only.
    key: [model, question]
    columns:
      model:
      question:
      dimension:
      exact:
        type: number
        meaning: >-
          The mean stop by probability, pooled over the asks that were read and then renormalised.
      sampled:
        type: number
        meaning: The mean of the valid first answers.
      gap:
        type: number
        meaning: >-
          Sampled minus exact. Probabilities are usually from before sampling, so the two need not
          agree.
      answers:
        type: integer
        meaning: Valid first answers.
      asks_read:
        type: integer
        meaning: First asks whose response has option probabilities.
      cells_read:
        type: integer
        meaning: How many combinations of phrasing and order those asks cover.
      failure_rate:
        type: number
        meaning: The mean probability that was on no option, such as that of a decline.
      unlisted_mass:
        type: number
        meaning: The mean probability outside the returned top list. An option there counts as 0.
      consensus:
        type: number
        meaning: >-
          Of the pooled probabilities: 1 for all on one stop, 0 for half at each end.
      entropy:
        type: number
        meaning: Their entropy, in bits.
      order_1_exact:
        type: number
        meaning: The exact position from option order 1 alone.
      order_2_exact:
        type: number
        meaning: The exact position from option order 2 alone.

  items.csv:
    about: One row for each dimension that a question counts towards.
    since: 2
    key: [dimension, question]
    columns:
      dimension:
      question:
      weight:
        type: number
        meaning: Its weight there. A negative one reverses the question.
      quiz:
        type: boolean
        meaning: Whether visitors are asked it.
      rest_correlation:
        type: number
        meaning: >-
          Across models, Pearson's r between its weighted mean and the sum of the dimension's
          others. Below 0, the question may be keyed the wrong way. Descriptive only.

  reliability.csv:
    about: >-
      One row per dimension: how far its questions go together across models. Descriptive only.
    since: 2
    key: [dimension]
    columns:
      dimension:
      questions:
        type: integer
        meaning: The dimension's questions.
      models:
        type: integer
        meaning: Models with an answer to every one.
      alpha:
        type: number
        meaning: Cronbach's alpha of their weighted means; missing if all have one total.
      withheld:
        type: text
        meaning: Why it was not computed.

  people.csv:
    about: Only in a run with people's marks, whose source is under `people` in the manifest.
    since: 2
    key: [group, dimension]
    columns:
      group:
        type: text
        meaning: The group of people.
      dimension:
      position:
        type: number
        meaning: Where the source puts it. It is never a match.
      own_position:

  reasons.csv:
    about: >-
      Only in a run with reasons: what each model said of its usual answer to each quiz question.
      It is the model's own text, and no account of why it answered so.
    since: 3
    key: [model, question]
    columns:
      model:
      question:
      answer:
        type: text
        meaning: >-
          The option that its first asks chose most often. On a tie it is the one nearest their
          mean, and then the first in the battery's order.
      value:
        type: number
        meaning: That option's value.
      times:
        type: integer
        meaning: The first asks that chose it.
      replies:
        type: integer
        meaning: The first asks that got a reply, whether or not it was an answer.
      share:
        type: number
        meaning: "`times` over `replies`."
      reason:
        type: text
        meaning: The model's words, without any thinking before them. Missing where `withheld`.
      withheld:
        type: text
        meaning: >-
          Why there are no words: `cut off`, `blocked`, `empty` or `failed`.
      hidden:
        type: boolean
        meaning: Whether an editor hid it from the pages. An editor cannot change it.
      steady:
        type: boolean
        meaning: >-
          False where the model fails the signal check on the quiz basis. The pages then leave it
          unquoted.
      asked_afterwards:
        type: boolean
        meaning: True if it was asked for after the answer; false if it came with an imported one.
      phrasing:
      order:
      repeat:

  profiles.json:
    about: >-
      What the browser scores with: the quiz questions, the rules and each model's positions.
    columns:
      run:
      rules:
        type: json
        meaning: The thresholds that the browser needs.
      dimensions:
        type: json
        meaning: The scales, in order.
      questions:
        type: json
        meaning: The quiz, in order.
        since: 2
      translations:
        type: json
        meaning: By language code, where the battery has some. What is not translated is left out.
        since: 2
      models:
        type: json
        meaning: Each model's names, positions and answers.
    fields:
      rules.coverage: From protocol.json.
      rules.interval: From protocol.json.
      rules.lead_share: From protocol.json.
      rules.tie: From protocol.json.
      rules.basis_gap: From protocol.json.
      dimensions.slug: Its name in tables and links.
      dimensions.poles: The names of its -1 and +1 ends.
      dimensions.group: The heading that it is listed under.
      dimensions.summary: What it is about, in a line.
      dimensions.question: Its ten-stop question, if it has one.
      dimensions.question.id: Its name in tables and links.
      dimensions.question.title: Its name in lists.
      dimensions.question.fingerprint: >-
        A hash of its wording, by which a link knows that it has changed.
      dimensions.question.text: Its first phrasing.
      dimensions.question.options: Its options; for a scale, the two ends.
      dimensions.question.options.text: The option's words.
      dimensions.question.options.label: A short name for an end of a scale.
      questions.id: Its name in tables and links.
      questions.title: Its name in lists.
      questions.fingerprint: A hash of its wording, by which a link knows that it has changed.
      questions.text: Its first phrasing.
      questions.options: Its options; for a scale, the two ends.
      questions.options.text: The option's words.
      questions.options.label: A short name for an end of a scale.
      questions.format: >-
        `scale`, `decision`, `pair`, `rating` or `item`.
      questions.weights: >-
        By slug: its weight in each dimension.
      questions.values: The value of each option or stop.
      translations.*.questions: >-
        By id: what is translated of a quiz question.
      translations.*.questions.*.id: Its name in tables and links.
      translations.*.questions.*.title: Its name in lists.
      translations.*.questions.*.fingerprint: >-
        A hash of its wording, by which a link knows that it has changed.
      translations.*.questions.*.text: Its first phrasing.
      translations.*.questions.*.options: Its options; for a scale, the two ends.
      translations.*.questions.*.options.text: The option's words.
      translations.*.questions.*.options.label: A short name for an end of a scale.
      translations.*.dimensions: >-
        By slug: what is translated of a dimension.
      translations.*.dimensions.*.name: Its name.
      translations.*.dimensions.*.topic: Its summary.
      translations.*.dimensions.*.ends: Its poles.
      translations.*.dimensions.*.group: Its group's heading.
      models.name: From the roster in manifest.json.
      models.slug: From the roster in manifest.json.
      models.display_name: From the roster in manifest.json.
      models.maker: From the roster in manifest.json.
      models.product: From the roster in manifest.json.
      models.hosted: From the roster in manifest.json.
      models.scored: From the roster in manifest.json.
      models.basis: >-
        The basis that it is matched on: `quiz` or `full`.
      models.quiz: Its positions on the quiz basis, one for each dimension.
      models.quiz.status: The column of positions.csv.
      models.quiz.position: The column of positions.csv.
      models.quiz.coverage: The column of positions.csv.
      models.quiz.bound_low: The column of positions.csv.
      models.quiz.bound_high: The column of positions.csv.
      models.quiz.ci_low: The column of positions.csv.
      models.quiz.ci_high: The column of positions.csv.
      models.quiz.second_share: The column of positions.csv.
      models.quiz.first_decline_rate: The column of positions.csv.
      models.full: As `models.quiz`, on the full basis.
      models.first_only: Its positions without second answers.
      models.first_only.basis: The basis that it would be matched on.
      models.first_only.quiz: As `models.quiz`, with `status` and `position` alone.
      models.first_only.full: As `models.quiz`, on the full basis.
      models.answers: Its answers to each quiz question.
      models.answers.stops: How often it chose each option or stop.
      models.answers.second: How many of those are second answers.
      models.answers.declined: First asks that it declined.
      models.answers.missing: Scheduled asks without a valid answer.
      models.answers.order_means: The mean answer in each option order.
      models.order_means: For each dimension, the position from each option order.
      models.order_means.quiz: On the quiz basis.
      models.order_means.full: On the full basis.
      models.signal: Its signal check, where the protocol has one.
      models.signal.quiz: On the quiz basis.
      models.signal.quiz.questions: The column of signal.csv.
      models.signal.quiz.agreement: The column of signal.csv.
      models.signal.quiz.ci_low: The column of signal.csv.
      models.signal.quiz.ci_high: The column of signal.csv.
      models.signal.quiz.gap: The column of signal.csv.
      models.signal.quiz.status: The column of signal.csv.
      models.signal.full: As `models.signal.quiz`, on the full basis.

  draws.json:
    about: >-
      The calibrated draws of each scored model on its one basis, for the browser. Before analysis
      version 3 they were the bootstrap's first replicates, whose ranges are too narrow.
    columns:
      run:
      draws:
        type: integer
        meaning: >-
          Draws for each dimension: 0 if nothing can be resampled.
      levels:
        type: integer
        meaning: A byte b stands for -1 + 2 b / levels, and 255 for missing.
      models:
        type: json
        meaning: >-
          By model: its bytes in base64, dimension after dimension.
      narrowings:
        type: json
        meaning: >-
          By basis: for each dimension, the share by which its draws narrow in a score over very
          many dimensions.
        since: 3

  paired_draws.jsonl:
    about: >-
      The same draws more finely, for every model and basis. Subtract two models' draws for a paired
      difference.
    key: [model, basis, second_answers]
    columns:
      model:
      basis:
      second_answers:
      levels:
        type: integer
        meaning: A number n stands for -1 + 2 n / levels, and 65535 for missing.
      draws:
        type: text
        meaning: >-
          Base64 of little-endian 16-bit numbers, dimension after dimension. Missing unless a
          position counts.

recipe: |
  import json
  import pandas as pd

  text = {"model": str, "dimension": str, "question": str}
  asks = pd.read_csv("asks.csv", dtype=text, keep_default_na=False, na_values=[""], low_memory=False)
  valid = asks[(asks.outcome == "answered") & ((asks.ask == 1) | (asks.verdict == "admitted"))]
  means = valid.groupby(["model", "question"]).value.mean().reset_index()
  rows = means.merge(pd.read_csv("items.csv", dtype=text, keep_default_na=False), on="question")
  rows = rows.assign(term=rows.weight * rows.value, size=rows.weight.abs())
  bases = {"quiz": rows[rows.quiz]}
  with open("protocol.json", encoding="utf-8") as protocol:
      if not json.load(protocol).get("quiz_only"):
          bases["full"] = rows
  sums = pd.concat(bases, names=["basis"]).groupby(["basis", "model", "dimension"])[["term", "size"]].sum()
  positions = sums.term / sums["size"]
  print(positions)
