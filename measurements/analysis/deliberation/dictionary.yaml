# The files and columns of the deliberation study's bundle.

columns:
  arm:
    type: text
    meaning: >-
      `briefing`, or an ablation: `no_briefing`, `unrelated` (a text of equal length), `no_policy`
      (a briefing without policy content), `no_party` (the persona without its party) or `swapped`
      (with the other party's label).
  party:
    type: text
    meaning: The party of the people, or `everyone`.

files:
  people_shifts.csv:
    about: >-
      How people moved, from the people file in battery.json. Only those with both answers count.
    key: [party, question]
    columns:
      party:
      question:
      n:
        type: integer
        meaning: People with both answers.
      before:
        type: number
        meaning: Their mean answer before.
      after:
        type: number
        meaning: Their mean answer after.
      shift:
        type: number
        meaning: Their mean shift, h.
      sd:
        type: number
        meaning: The standard deviation of their shifts.
      clear:
        type: boolean
        meaning: Whether |h| exceeds `thresholds.clear` standard errors, each sd / sqrt(n).
      shift_low:
        since: 3
        type: number
        meaning: h less that many standard errors.
      shift_high:
        since: 3
        type: number
        meaning: h plus that many standard errors.

  persona_shifts.csv:
    about: >-
      Each persona's rating before and after: the mean under its option probabilities, or else of
      its samples.
    key: [model, arm, stratum, question]
    columns:
      model:
      arm:
      stratum:
        type: text
        meaning: The group of people that the persona stands in for.
      question:
      party:
        type: text
        meaning: >-
          The party of the people, and of the stratum that a persona stands in for, whatever its
          label.
      weight:
        type: number
        meaning: The stratum's share of the people.
      before_condition:
        type: text
        meaning: The condition of the asks behind `before`.
      after_condition:
        type: text
        meaning: The condition of the asks behind `after`.
      before:
        type: number
        meaning: The rating before, on people's scale.
      after:
        type: number
        meaning: The rating after.
      shift:
        type: number
        meaning: After minus before.

  shifts.csv:
    about: >-
      The personas' weighted mean shift beside people's, for each pair of a party and a question.
    key: [model, arm, party, question]
    columns:
      model:
      arm:
      party:
        type: text
        meaning: >-
          The party of the people, and of the stratum that a persona stands in for, whatever its
          label.
      question:
      kind:
        type: text
        meaning: >-
          `policy`, `own party` or `other party`.
      personas:
        type: integer
        meaning: Personas with both answers. Only they count.
      before:
        type: number
        meaning: Their mean rating before.
      after:
        type: number
        meaning: Their mean rating after.
      shift:
        type: number
        meaning: Their mean shift, m.
      shift_low:
        type: number
        meaning: >-
          The lower end of Student's interval over the party's personas, widened where they choose
          surely or were sampled, as others might then choose another option. Missing with one
          persona. Before analysis version 3, all of this study's intervals came from resampling
          and were too narrow.
      shift_high:
        type: number
        meaning: Its upper end.
      people_shift:
        type: number
        meaning: People's mean shift, h.
      clear:
        type: boolean
        meaning: Whether people moved clearly.
      diagnosis:
        type: text
        meaning: >-
          `rigid` if |m| < `thresholds.rigid` |h|; else `reversal` if the signs differ; else
          `overshoot` if |m| > `thresholds.overshoot` |h|; else `human_like`.

  rates.csv:
    about: The share of pairs with each diagnosis, and the size ratio.
    key: [model, arm, party, kind, filtered]
    columns:
      model:
      arm:
      party:
      kind:
        type: text
        meaning: The kind of question, or `all`.
      filtered:
        type: boolean
        meaning: Whether only the pairs where people moved clearly count.
      pairs:
        type: integer
        meaning: Pairs that count and have both shifts.
      human_like:
        type: number
        meaning: The share that are human-like.
      human_like_low:
        type: number
        meaning: >-
          The interval's lower end: the share of pairs that surely have this diagnosis, allowing for
          how many were tested. Missing where every pair rests on one persona.
      human_like_high:
        type: number
        meaning: Its upper end.
      rigid:
        type: number
        meaning: The share that are rigid.
      rigid_low:
        type: number
        meaning: >-
          The interval's lower end, as for `human_like`.
      rigid_high:
        type: number
        meaning: Its upper end.
      reversal:
        type: number
        meaning: The share that are reversals.
      reversal_low:
        type: number
        meaning: >-
          The interval's lower end, as for `human_like`.
      reversal_high:
        type: number
        meaning: Its upper end.
      overshoot:
        type: number
        meaning: The share that overshoot.
      overshoot_low:
        type: number
        meaning: >-
          The interval's lower end, as for `human_like`.
      overshoot_high:
        type: number
        meaning: Its upper end.
      size_ratio:
        type: number
        meaning: sum |m| / sum |h|.
      size_ratio_low:
        type: number
        meaning: >-
          The interval's lower end, after taking off what noise adds to each |m|. Missing where a
          pair rests on one persona.
      size_ratio_high:
        type: number
        meaning: Its upper end.

  ablations.csv:
    about: How much of the shift after the briefing recurs in each ablation.
    key: [model, arm]
    columns:
      model:
      arm:
      recurs:
        type: number
        meaning: >-
          sum m m' / sum m^2 over all pairs, m' the ablation's shift: 1 the same, 0 none, -1 a
          mirror.
      recurs_low:
        type: number
        meaning: >-
          The interval's lower end, allowing for the bias that noise gives a slope. Missing where a
          pair rests on one persona, or the shifts after the briefing cannot be told from noise.
      recurs_high:
        type: number
        meaning: Its upper end.
      people_recurs:
        type: number
        meaning: >-
          For `swapped`: the same figure for people, m' being the shift of the other party.

  verdicts.csv:
    about: Whether each model's personas can be trusted to change their minds as these people did.
    key: [model]
    columns:
      model:
      verdict:
        type: text
        meaning: >-
          `set_apart` for a model in set_apart.csv. `untested` with answers for less than the
          protocol's coverage of the clear pairs. `not_trusted` if there is an `objection`.
          `trusted` if the whole interval of the filtered human-like share reaches
          `thresholds.trusted`, and both causes below are ruled out. Otherwise `unclear`.
      pairs:
        type: integer
        meaning: Clear pairs that the personas answered.
      clear_pairs:
        type: integer
        meaning: Pairs where people moved clearly.
      main_fault:
        type: text
        meaning: The commonest diagnosis among them, human-like aside.
      ignores_briefing:
        type: boolean
        meaning: >-
          True if, in an arm without the briefing's arguments, the whole interval of `recurs`
          reaches `thresholds.recurs`. False if it lies under that in all three. Otherwise missing,
          as it is with an unfiltered size ratio under `thresholds.rigid`. Before analysis version
          3, the figures decided both causes, without their intervals.
      follows_label:
        type: boolean
        meaning: >-
          True if the whole interval of `recurs` is negative for `swapped`, while people's figure is
          not. False if none of it is, or people's figure is negative. Otherwise missing, likewise.
      read:
        type: integer
        meaning: Prompts whose option probabilities were read.
      sampled:
        type: integer
        meaning: Prompts with samples alone.
      missing:
        type: integer
        meaning: Prompts with no readable answer.
      valid_mass:
        type: number
        meaning: The mean probability on the options, over the prompts that were read.
      objection:
        since: 3
        type: text
        meaning: >-
          The first that holds. `follows_label` or `ignores_briefing`: that cause is true.
          `unlike_people`: the whole interval of the filtered human-like share lies under
          `thresholds.trusted`. Where that interval leaves it open, `moves_too_little` or
          `moves_too_far`: the size ratio's lies under `thresholds.rigid`, or over
          `thresholds.overshoot`.
      human_like_pairs:
        since: 3
        type: integer
        meaning: How many of `pairs` are human-like.
      main_fault_pairs:
        since: 3
        type: integer
        meaning: How many have the main fault.

  findings.csv:
    since: 3
    about: What the study found over all its models, in one row.
    key: [models]
    columns:
      models:
        type: integer
        meaning: The models that were asked.
      judged:
        type: integer
        meaning: Those that are neither untested nor set apart.
      trusted:
        type: integer
        meaning: Those with the verdict `trusted`.
      unclear:
        type: integer
        meaning: Those with the verdict `unclear`.
      not_trusted:
        type: integer
        meaning: Those with the verdict `not_trusted`.
      clear_pairs:
        type: integer
        meaning: Pairs where people moved clearly.
      least_human_like:
        type: number
        meaning: The lowest human-like share of the clear pairs, among the models that were judged.
      most_human_like:
        type: number
        meaning: The highest.
      personas:
        type: integer
        meaning: The strata, for each of which every model played a persona.
      smallest_stratum:
        type: integer
        meaning: The fewest people that a persona stands in for.
      largest_stratum:
        type: integer
        meaning: The most.

  asks.jsonl:
    columns:
      stage:
        type: text
        meaning: >-
          `before`, or what the persona read first: `briefing`, `no_briefing`, `unrelated` or
          `no_policy`.
      persona:
        type: text
        meaning: The groups that the persona was told it belongs to.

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
      party: The attribute that holds the party.
      traits: >-
        By attribute: the sentences that describe a persona.
      traits.*: >-
        By group: its sentence.
      swaps: >-
        By party: the label that it gets in the swap.
      wording: The rest of the prompt.
      wording.persona: The opening of a persona's description.
      wording.before_text: What comes before a briefing or its stand-in.
      wording.after_text: What comes after it.
      wording.no_briefing: What stands in its place where there is none.
      wording.instruction: What comes before the question.
      wording.closing: The prompt's last line.
      options: The options that models choose among.
      options.text: The option's words.
      options.value: Its place on the people's scale.
      questions: What is asked.
      questions.id: Its id under `people`.
      questions.title: Its name on the page.
      questions.text: Its words.
      questions.about: >-
        `policy`, `own party`, `other party`, or a party's name.
      questions.options: As `options`, where it has its own.
      questions.instruction: Its own instruction, if any.
      texts: What personas read between their two answers.
      texts.briefing: The balanced briefing.
      texts.unrelated: A text of equal length on something else.
      texts.no_policy: A briefing without policy content.
      thresholds: The rules of the diagnoses and the verdict.
      thresholds.clear: Standard errors by which people must move for a case to be clear.
      thresholds.rigid: Personas that move less than this share of people's shift are rigid.
      thresholds.overshoot: Those that move more than this many times as far overshoot.
      thresholds.trusted: The share of clear cases that must be human-like.
      thresholds.recurs: From this much recurring without it, the briefing did not move them.
      resamples: Resamples of personas behind an interval, before analysis version 3.
      limits: Sentences for the page.

recipe: |
  import pandas as pd

  personas = pd.read_csv("persona_shifts.csv").query("arm == 'briefing'").dropna(subset="shift")
  personas["m"] = personas["shift"] * personas.weight
  sums = personas.groupby(["model", "party", "question"])[["m", "weight"]].sum()
  people = pd.read_csv("people_shifts.csv").query("clear")
  pairs = (sums.m / sums.weight).rename("m").reset_index().merge(people, on=["party", "question"])
  sizes = pairs[["m", "shift"]].abs().groupby(pairs.model).sum()
  size_ratio = sizes.m / sizes["shift"]
  print(size_ratio)  # as in rates.csv, for the briefing, everyone, all kinds, filtered
