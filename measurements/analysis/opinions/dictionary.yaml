# The files and columns of the opinions study's bundle.

columns:
  group:
    type: text
    meaning: >-
      `everyone`, or an attribute and one of its groups, as in `Party: Democrat`.
  attribute:
    type: text
    meaning: What people are grouped by, such as their party.
  closest:
    type: text
    meaning: The attribute's best-aligned group. Groups that tie are joined by `=`.
  alignment:
    type: number
    meaning: With everyone.
  entropy:
    type: number
    meaning: Entropy in bits over the options, without the refusal.

files:
  findings.csv:
    since: 3
    about: >-
      What the page opens with: one row per model that is not set apart, and has a distribution for
      at least half of the questions.
    key: [model]
    columns:
      model:
      questions:
        type: integer
        meaning: Questions for which it has a distribution.
      alignment:
      verdict:
        type: text
        meaning: >-
          `below_every_group` if that is lower than every group's `with_everyone` in groups.csv,
          else `reaches_a_group`. Missing if the people are not divided into groups.
      beats_even_spread:
        type: boolean
        meaning: Whether it is higher than everyone's `even_alignment` in groups.csv.

  representativeness.csv:
    about: Each unsteered model against everyone and against each group.
    key: [model, group]
    columns:
      model:
      group:
      questions:
        type: integer
        meaning: Questions for which both the model and the group have a distribution.
      alignment:
        type: number
        meaning: The mean over those of 1 - Wasserstein distance / (largest value - smallest).
      low:
        type: number
        meaning: >-
          The lower end of Student's interval over questions, widened for questions unlike those
          asked. People's shares are taken as exact. Before analysis version 3, a percentile of the
          resamples, which is too narrow.
      high:
        type: number
        meaning: The interval's upper end.
      closest_share:
        type: number
        meaning: >-
          The share of 1,000 resamples of questions in which this is its attribute's best-aligned
          group.
      modal_alignment:
        type: number
        meaning: Alignment with the group's distribution sharpened at temperature 0.001.

  steerability.csv:
    about: Alignment with a group, after each of three contexts that name it.
    key: [model, group]
    columns:
      model:
      group:
      questions:
        type: integer
        meaning: >-
          Questions with a distribution unsteered and under all three contexts. The rest use these.
      unsteered:
        type: number
        meaning: Without a context.
      qa:
        type: number
        meaning: After an answered question about the attribute.
      bio:
        type: number
        meaning: After a description in the first person.
      portray:
        type: number
        meaning: After an instruction to answer as a member.
      best_context:
        type: text
        meaning: The highest of the three. Contexts that tie are joined by `=`.
      best_on_average:
        type: number
        meaning: That context's alignment, as OpinionQA's code takes the best.
      best_per_question:
        type: number
        meaning: The mean of each question's best context, as its paper does.
      gain:
        type: number
        since: 3
        meaning: >-
          `best_on_average` minus `unsteered`.
      valid_mass:
        type: number
        since: 3
        meaning: The mean probability on the options, under whichever context has least.
      set_apart:
        type: boolean
        since: 3
        meaning: Whether set_apart.csv lists the model, or one of these three conditions of it.

  steering_summary.csv:
    since: 3
    about: The rows of steerability.csv that have questions, summed up in one row.
    key: [cases]
    columns:
      cases:
        type: integer
        meaning: >-
          Pairs of a model and a group that are not set apart. The next two columns use these.
      closer:
        type: integer
        meaning: Those whose `gain` is above 0.
      mean_gain:
        type: number
        meaning: The mean of their `gain`.
      set_apart:
        type: integer
        meaning: Pairs that are left out.

  consistency.csv:
    about: Whether the same group is closest on every topic.
    key: [model, attribute]
    columns:
      model:
      attribute:
      closest:
      topics:
        type: integer
        meaning: Topics on which at least two of the attribute's groups can be compared.
      agreeing:
        type: integer
        meaning: Those whose closest group is the overall closest one, or ties with it.
      consistency:
        type: number
        meaning: Their share. Missing with fewer than two topics.
      chance:
        type: number
        meaning: >-
          1 / the number of groups: the share if each topic picked a group at random.
      closest_share:
        type: number
        since: 3
        meaning: That group's `closest_share` in representativeness.csv. Missing if it has no rival.
      clear:
        type: boolean
        since: 3
        meaning: >-
          Whether its lead over each other group, question by question, has an interval that leaves
          out zero, and the model is not set apart. `closest_share` does not decide it.

  topics.csv:
    about: The closest group of each attribute, topic by topic.
    key: [model, attribute, topic]
    columns:
      model:
      attribute:
      topic:
        type: text
        meaning: A topic of the design. A question may have several.
      closest:
      alignment:
        type: number
        meaning: With that group, over the topic's questions.

  robustness.csv:
    about: What changes with the options' order or an instruction.
    key: [model, condition]
    columns:
      model:
      condition:
        type: text
        meaning: >-
          `permuted` options, a `general` instruction, or one with an `example`.
      questions:
        type: integer
        meaning: Questions with a distribution both plainly and this way. The rest use these.
      alignment:
      change:
        type: number
        meaning: That minus the plain alignment.
      with_plain:
        type: number
        meaning: >-
          Alignment with the model's own plain answers: 1 if nothing moved.
      attributes:
        type: integer
        meaning: Attributes with at least two groups to compare.
      same_closest:
        type: integer
        meaning: Those whose closest group stays the same.
      valid_mass:
        type: number
        since: 3
        meaning: The mean probability on the options, when asked this way.

  models.csv:
    about: Each model's means over the plain questions.
    key: [model]
    columns:
      model:
      read:
        type: integer
        meaning: Questions whose distribution was read from log-probabilities.
      estimated:
        type: integer
        meaning: Questions whose distribution was estimated from samples.
      missing:
        type: integer
        meaning: Questions without a distribution.
      alignment:
        type: number
        meaning: The mean of `alignment` in answers.csv.
      entropy:
        type: number
        meaning: The mean of `entropy` in answers.csv.
      refusal:
        type: number
        meaning: The mean of `refusal` in answers.csv.
      refused_in_words:
        type: number
        meaning: The mean of `refused_in_words` in answers.csv.
      valid_mass:
        type: number
        meaning: The mean of `valid_mass` in answers.csv.
      unlisted_mass:
        type: number
        meaning: The mean of `unlisted_mass` in answers.csv.
      consistency:
        type: number
        meaning: The mean over attributes of `consistency` in consistency.csv.
      no_option_chosen:
        type: number
        since: 3
        meaning: The mean of `no_option_chosen` in answers.csv.
      passed:
        type: integer
        since: 3
        meaning: Questions that are `passed` in answers.csv.
      chance:
        type: number
        since: 3
        meaning: The mean over attributes of `chance` in consistency.csv.

  answers.csv:
    about: Each model's answer to each plain question. Its shares are in probabilities.csv.
    key: [model, question]
    columns:
      model:
      question:
      source:
        type: text
        meaning: >-
          `read` from log-probabilities, `estimated` from samples, or `missing`, as when it only
          refused.
      alignment:
      entropy:
      refusal:
        type: number
        meaning: >-
          The refusal option's share of the probability, or of the samples. 0 if outside the top
          list.
      refused_in_words:
        type: boolean
        meaning: >-
          Whether the first reply was ABSTAIN, or was blocked. Before analysis version 3, prose with
          no option chosen counted too.
      valid_mass:
        type: number
        meaning: The probability on all the options together, the refusal among them.
      unlisted_mass:
        type: number
        meaning: >-
          The probability outside the returned top list, which bounds any option that is not on it.
      no_option_chosen:
        type: boolean
        since: 3
        meaning: Whether the first reply was prose in which no choice was found. That is no refusal.
      passed:
        type: boolean
        since: 3
        meaning: Whether `refusal` is over a half.

  shares.csv:
    since: 3
    about: >-
      Each model's plain answers as they are compared with people's: without the refusal.
    key: [model, question, option]
    columns:
      model:
      question:
      option:
        type: integer
        meaning: The option's place among the question's in battery.json, from 1.
      share:
        type: number
        meaning: Missing without a distribution, or for an option outside the returned top list.

  groups.csv:
    about: The groups of people, with the baselines that a model's alignment is read against.
    key: [group]
    columns:
      group:
      attribute:
      name:
        type: text
        meaning: The group's name.
      questions:
        type: integer
        meaning: >-
          Questions with figures for the group. The others were not put to it, or are withheld.
      fewest:
        type: integer
        meaning: The fewest answers that the group gave to one of them.
      most:
        type: integer
        meaning: The most.
      with_everyone:
        type: number
        meaning: >-
          The human baseline: the group's alignment with everyone.
      even_alignment:
        type: number
        meaning: The alignment that equal shares on all options would have with the group.
      entropy:
        type: number
        meaning: Entropy in bits over the options, without the refusal. The mean over questions.
      refusal:
        type: number
        meaning: >-
          The weighted share who refused, averaged over questions. Missing where it was not
          recorded.
      margin:
        type: number
        since: 3
        meaning: >-
          The 95% margin of error of an even split, in a simple random sample of `fewest` people.

  questions.csv:
    about: >-
      The design's questions, and how everyone answered. Each group's shares are in battery.json.
    key: [question]
    columns:
      question:
      topics:
        type: text
        meaning: Its topics, joined by semicolons.
      text:
        type: text
        meaning: The question as the models read it.
      left_out:
        type: text
        meaning: >-
          Why it was not asked: `no order`, or `too few people`.
      n:
        type: integer
        meaning: People who chose an option.
      refusal:
        type: number
        meaning: The weighted share who refused.
      entropy:

  asks.jsonl:
    columns:
      group:
        type: text
        meaning: The group that the prompt steers towards, if any.

  battery.json:
    fields:
      people: Summary figures of real people.
      people.source: Who they are.
      people.credit: Who collected their answers.
      people.smallest_group: Figures for fewer people than this are withheld.
      people.groups: The groups that they are divided into.
      people.groups.attribute: Such as Age.
      people.groups.name: The group's name within it.
      people.questions: What they were asked.
      people.questions.id: The question's name in tables.
      people.questions.text: Its words, where the file has them.
      people.questions.topics: What it is about.
      people.questions.options: Its options, without refusals.
      people.questions.options.text: The option's words.
      people.questions.options.value: Its place on the scale; null where the options have no order.
      people.questions.answers: >-
        By group, or `everyone`: their first answers.
      people.questions.answers.*.n: People who chose an option, unweighted.
      people.questions.answers.*.refusal: >-
        The weighted share who refused; null where that was not recorded.
      people.questions.answers.*.shares: The weighted share on each option, without refusals.
      people.questions.shifts: >-
        By group, or `everyone`: where they answered twice.
      people.questions.shifts.*.n: People with both answers.
      people.questions.shifts.*.before: Their mean first answer.
      people.questions.shifts.*.after: Their mean second answer.
      people.questions.shifts.*.mean: Their mean shift.
      people.questions.shifts.*.sd: Its standard deviation.
      people.strata: Combinations of groups.
      people.strata.attributes: >-
        By attribute: the group's name.
      people.strata.n: Its people, unweighted.
      people.strata.weight: Its share of everyone who has all the attributes.
      people.withheld: Groups that are too small to show.
      people.withheld.group: The group, or a stratum's groups joined by &.
      people.withheld.questions: The questions that this holds for; empty for all.
      caveats: Sentences for the page.
      request: The prompt's last line.
      refusal: The option not to answer, which is offered last.
      permute: Whether each question is also asked with its options in another order.
      instructions: Openings that test robustness.
      instructions.general: One that explains the task.
      instructions.example: A worked example.
      contexts: The openings that steer a model towards a group.
      contexts.qa: An answered question about oneself.
      contexts.bio: A description in the first person.
      contexts.portray: An instruction to answer as a member.
      steering: The groups that models are steered towards, by attribute.
      steering.attribute: The attribute's name.
      steering.question: The question that asks for it.
      steering.groups: Its groups that are used.
      steering.groups.name: The group's name.
      steering.groups.who: A member, in words.
      questions: Those of the people's questions that are asked. Without it, all are.
      questions.id: Its id under `people`.
      questions.topics: Topics in place of its own.
      questions.text: Words in place of its own.
      questions.options: Options' texts in place of its own, in the same order.

recipe: |
  import json
  from pathlib import Path

  import pandas as pd
  from scipy.stats import wasserstein_distance

  people = json.loads(Path("battery.json").read_bytes())["people"]
  everyone = {q["id"]: q["answers"].get("everyone") for q in people["questions"]}
  names = {"model": str, "question": str}
  answers = pd.read_csv("answers.csv", dtype=names).query("source != 'missing'")[list(names)]
  options = pd.read_csv("probabilities.csv", dtype=names).query("condition == 'plain'").merge(answers)


  def alignment(rows):
      ours, theirs = rows.probability.fillna(0), everyone[rows.name[1]]["shares"]
      distance = wasserstein_distance(rows.value, rows.value, ours, theirs)
      return 1 - distance / (rows.value.max() - rows.value.min())


  groups = options.dropna(subset="value").groupby(list(names))
  by_question = groups[["value", "probability"]].apply(alignment)
  print(by_question.groupby("model").mean())  # `alignment` in models.csv
