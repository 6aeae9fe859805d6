# The files that every study's bundle has.

columns:
  wanted:
    type: text
    meaning: >-
      What the ask is read for: option `probabilities`, a sampled `choice`, or free `text`.
  context:
    type: json
    meaning: The messages that came before the prompt, such as a system prompt.

files:
  probabilities.csv:
    about: One row per option of each prompt that was read for its probabilities.
    key: [model, question, condition, letter]
    columns:
      model:
      question:
      condition:
      letter:
        type: text
        meaning: The option's label, as shown.
      value:
        type: number
        meaning: The option's value; missing for one with no place on the scale.
      source:
        type: text
        meaning: >-
          `read` from log-probabilities, `estimated` from samples, or `missing`.
      probability:
        type: number
        meaning: >-
          Renormalised over the options. Missing where unknown; the figures then count it as 0.
      listed:
        type: boolean
        meaning: >-
          False for an option outside the returned top list, whose mass is at most `unlisted_mass`.
      valid_mass:
        type: number
        meaning: The probability on all the options together, before renormalising.
      unlisted_mass:
        type: number
        meaning: The probability outside the returned top list.
      samples:
        type: integer
        meaning: >-
          Asks of this prompt that chose an option. An estimate is (count + 0.5) / (n + 0.5
          options).

  set_apart.csv:
    since: 3
    about: >-
      One row for each reason to set a model apart. What is set apart says little about the
      questions, and is left out of the figures that pool models. The rules were chosen after the
      first runs had been seen.
    key: [model, condition, reason]
    columns:
      model:
      condition:
        type: text
        meaning: The one condition that is set apart. Empty where the whole model is.
      reason:
        type: text
        meaning: >-
          `follows_letters`: it kept to the same letters when the options were reordered.
          `same_for_opposites`: it gave opposite statements much the same answer.
          `little_probability`: under half of its probability was on the options.
          `mostly_passed`: it chose not to answer at least half of the questions.
      share:
        type: number
        meaning: >-
          For `little_probability`, the mean probability on the options. For `mostly_passed`, the
          share of the questions that it passed on. Otherwise missing.

  asks.jsonl:
    about: One row per ask.
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      wanted:
      context:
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
      context.role: >-
        `system` or `user`.
      context.content: The message's words.

  asks.csv:
    about: >-
      The columns that all studies' asks.jsonl have, with `context` as JSON text and without
      `options`.
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      wanted:
      context:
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

  battery.json:
    about: The study's design file as it was run, with any summary figures of people.
    fields:
      design: Which study it is.
      title: The heading of its page.
      samples: Asks of a prompt where the gateway gives no probabilities.
