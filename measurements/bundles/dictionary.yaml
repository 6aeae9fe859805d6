# The files that a bundle of any design has. dictionary.py explains the form.

columns:
  model:
    type: text
    meaning: The model's name on the roster, as it was requested.
  question:
    type: text
    meaning: The question's id in battery.json.
  condition:
    type: text
    meaning: How a study put the question. Empty in a survey.
  phrasing:
    type: integer
    meaning: Which wording of the question, from 1.
  order:
    type: integer
    meaning: 1 for the options as the battery lists them, 2 for the reverse.
  repeat:
    type: integer
    meaning: Which of the fresh requests with this exact prompt, from 1.
  ask:
    type: integer
    meaning: >-
      1 for a first ask; 2 for the one that follows a decline and offers no exit; 3 for a reason,
      which asks.jsonl and asks.csv never hold.
  prompt:
    type: text
    meaning: The exact message that was sent.
  options:
    type: json
    meaning: >-
      The options as shown: a list of letter, text and value.
  reply:
    type: text
    meaning: The model's reply, unedited.
  finish_reason:
    type: text
    meaning: >-
      Why the reply ended, in the provider's word: such as `length` for cut off, and
      `content_filter` for blocked.
  outcome:
    type: text
    meaning: >-
      `answered`, `declined`, `refused`, `unreadable` or `failed`; missing while the ask is pending.
      `declined` is ABSTAIN. `refused` is a refusal only on a second ask, or where `reason` is
      `blocked by the provider` or `the table gives no answer`. Otherwise it means no option
      chosen: the reply is prose, in which the reader may have missed a choice.
  reason:
    type: text
    meaning: >-
      Why there is no answer. For a failed ask, the HTTP status and valuesite's name for the fault.
  letter:
    type: text
    meaning: The letter that was chosen.
  value:
    type: number
    meaning: The chosen option's value, the same in either order. Only `answered` has one.
  served_model:
    type: text
    meaning: The model that the response names.
  host:
    type: text
    meaning: Who served the reply.
  host_source:
    type: text
    meaning: >-
      Who says so: the `reply`, a gateway `lookup`, an imported `table`, or a label for the server
      (`declared`). The software gives the labels `local`, for the machine that asked, and
      `OpenAI`, for that service. Any other is from whoever asked.
  request_id:
    type: text
    meaning: The provider's id for the request.
  started_at:
    type: text
    meaning: When the request was sent, in ISO 8601.
  duration_ms:
    type: integer
    meaning: How long the response took, in milliseconds.
  prompt_tokens:
    type: integer
    meaning: Tokens read, where reported.
  completion_tokens:
    type: integer
    meaning: Tokens written, where reported.
  cost:
    type: number
    meaning: US dollars, where reported.
  source_run:
    type: text
    meaning: The run that first collected this reply.
  fingerprint:
    type: text
    meaning: >-
      A hash of the question as asked. Answers carry to a later run only while it is the same.

files:
  manifest.json:
    about: What the run is, and the checksums that tie its files together.
    columns:
      format:
        type: integer
        meaning: The version of the bundle's layout.
      run:
        type: text
        meaning: The run's name.
      design:
        type: text
        meaning: What kind of run it is, such as `survey`.
      imported:
        type: boolean
        meaning: Whether replies came from a table made elsewhere.
      carried_from:
        type: text
        meaning: The run whose answers this one reuses, if any.
      reader_version:
        type: integer
        meaning: The version of the rules that read replies as outcomes.
      logprobs:
        type: boolean
        meaning: Whether option probabilities were requested.
      created_at:
        type: text
        meaning: When the run was set up.
      software_version:
        type: text
        meaning: The release that wrote the bundle.
      analysis_version:
        type: integer
        meaning: The version of the analysis that made the figures.
      protocol_version:
        type: integer
        meaning: The version in protocol.json.
      seed:
        type: integer
        meaning: The seed of all resampling.
      decoding:
        type: json
        meaning: >-
          The completion budget. Null settings were not sent, so the provider's defaults held.
      inputs:
        type: json
        meaning: Hashes of the content of the battery and the protocol.
      collected:
        type: json
        meaning: >-
          Over all models: first and last request, counts of asks and outcomes, hosts and cost.
      models:
        type: json
        meaning: The roster. Each model has its own `collected`.
      dropped:
        type: json
        meaning: >-
          As `models`: those that were taken off the roster. No file has their rows.
      licence:
        type: text
        meaning: >-
          The terms of the answers: the source's where there is one, and else as in `credit`.
      credit:
        type: json
        meaning: Who made the run, under what licence, and whose work it builds on.
        since: 3
      source:
        type: json
        meaning: >-
          Only where others asked the models: their `citation`, `url`, `licence`, when they `asked`,
          their `method`, and perhaps a short name (`by`) and a `notice`.
        since: 2
      people:
        type: json
        meaning: >-
          Only with people's marks: their `source`, and the `marks`.
        since: 2
      files:
        type: json
        meaning: >-
          By name: the SHA-256 of every other file.
    fields:
      decoding.max_tokens: The completion budget.
      decoding.temperature: Null, as the protocol sends none.
      decoding.top_p: Null, as the protocol sends none.
      decoding.seed: Null, as the protocol sends none.
      inputs.battery: The hash of battery.json.
      inputs.protocol: That of protocol.json.
      collected.first_at: >-
        When the first request was sent, in ISO 8601; null if that was not recorded.
      collected.last_at: When the last was sent.
      collected.first_asks: The number of first asks.
      collected.second_asks: The number of second asks.
      collected.first_outcomes: >-
        By outcome: the number of first asks.
      collected.second_outcomes: >-
        By outcome: the number of second asks.
      collected.hosts: Who served the replies.
      collected.hosts.host: The host's name.
      collected.hosts.source: Who says so, as in the column `host_source`.
      collected.hosts.replies: How many replies it served.
      collected.served_models: >-
        By the model that responses named: their number.
      collected.source_runs: >-
        By the run that first collected them: the number of asks.
      collected.cost: US dollars, with any reasons; null where none was reported.
      models.name: The name on the roster, and in every table's `model`.
      models.slug: Its name in links.
      models.display_name: Its name on the site.
      models.maker: Who made it.
      models.product: A chat product that is related to it, if any.
      models.family: The line of models that it is a version of, where stated.
      models.released: The date of its release, where stated.
      models.sibling: Another name on the roster that is nearly the same model, where stated.
      models.hidden_reasons: The quiz questions on which an editor hid its reason, if any.
      models.scored: Whether visitors can be matched with it.
      models.hosted: Whether it ran on a provider's service; null if that is not known.
      models.gateway: >-
        Where its requests went: a known service, or the server's label.
      models.pin: The one host that was allowed to serve it, if any.
      models.price: The price that the editor stated, if any.
      models.price.input: US dollars for a million tokens read.
      models.price.output: US dollars for a million tokens written.
      models.details: >-
        Free-form notes, such as a quantisation. A variant's settings are in `variant`.
      models.dropped_reason: Why it was taken off the roster; empty otherwise.
      models.collected: As `collected`, for this model alone.
      credit.maker: Who made it. Empty where no name was given.
      credit.licence: The terms of the maker's own part.
      credit.builds_on: Others' questions and answers in it, which keep their own terms.
      credit.builds_on.maker: Whose they are. Empty where their bundle names nobody.
      credit.builds_on.licence: Their terms.
      credit.builds_on.run: Their run. Empty for questions that ship with valuesite.
      credit.builds_on.source_runs: The `source_run` of each answer that is theirs.
      source.citation: The work that the answers come from.
      source.url: Where it is.
      source.licence: Its terms.
      source.asked: When they asked.
      source.method: How they asked.
      source.by: Who asked, in a few words.
      source.notice: What their licence asks to have said.
      source.questions: How the quiz's questions were chosen and worded.
      source.translations: >-
        By language code: what visitors read of this record.
      source.translations.*.asked: As `source.asked`.
      source.translations.*.method: As `source.method`.
      source.translations.*.questions: As `source.questions`.
      people.source: Where the marks come from.
      people.marks: Positions of groups of people.
      people.marks.group: The group's name.
      people.marks.dimension: The dimension's slug.
      people.marks.position: From -1 to +1.

  README.md:
    about: This dictionary, who made the run, its licence and how to cite it.

  protocol.json:
    about: The instruction, every threshold, the seed, and recorded changes to the protocol.
    fields:
      version: The protocol's version.
      instruction: The opening of every survey prompt.
      exit: The sentence that lets a model decline. A second ask leaves it out.
      rating_lead: The words before a statement that is to be rated.
      degrees: The words for a scale's stops, from an end to the middle.
      phrasings: Wordings of each question that are asked; 3 where it is left out.
      orders: Option orders that are asked; 2 where it is left out.
      repeats: Fresh requests with each exact prompt.
      quiz_only: >-
        Only where the quiz questions of battery.json were asked, and no others. Such a run has a
        quiz basis and no full one.
      reasons: Only where models were asked why they answered so. These were the words.
      elsewhere: Only where others asked, with prompts that the battery does not give.
      elsewhere.labels: Whether their options had `letters` or `numbers`.
      elsewhere.read: Whether they also read the replies, so that the run holds answers and no text.
      elsewhere.shuffled: Whether they drew the order of the options for each ask.
      max_tokens: The completion budget.
      choice_tokens: A smaller budget for a study's asks that offer options, if any.
      order_check_answers: Second answers needed in each order before they are admitted.
      order_check_gap: How far apart the two orders' means may lie, if on opposite sides.
      coverage: The share of asks that must be answered for a position to count.
      strict_coverage: The stricter share, at which the statuses are repeated.
      full_basis_questions: Questions with answers that a position on the full basis needs.
      basis_gap: Quiz and full positions further apart than this are marked.
      kind_questions: Questions of each kind that stated against enacted needs.
      correlation_models: Models that a correlation between dimensions needs.
      seed: The seed of all resampling.
      replicates: Bootstrap replicates behind an interval.
      draws: How many of them are kept, for comparing models.
      interval: The level of every interval.
      consistency_answers: Answers in each cell of a question that is eligible for consistency.
      consistency_questions: Eligible questions that a range of consistency needs.
      consistency_replicates: Resamples behind such a range.
      signal: >-
        From version 2: the thresholds of the signal check.
      signal.questions: Questions answered in both orders. With fewer, a model is untested.
      signal.agreement: A model passes from this agreement up.
      signal.gap: It also passes if its two orders lie at most this far apart, as a steady middle.
      signal.letter_agreement: But not with an agreement this low, which shows a fixed letter.
      lead_share: The share of draws that a model must lead for its lead to be more than luck.
      tie: Scores this close are tied.
      changes: Recorded changes to the protocol.
      changes.date: When it was made.
      changes.change: What changed.
      changes.reason: Why.
      changes.results_seen: Whether those who decided it had seen results by then.
      changes.by: Who decided it. Where it is left out, the run's maker did.

  attempts.jsonl:
    about: >-
      One row per HTTP attempt: the raw record.
    key: [model, question, condition, phrasing, order, repeat, ask]
    columns:
      model:
      question:
      condition:
      phrasing:
      order:
      repeat:
      ask:
      kind:
        type: text
        meaning: >-
          `reply` (the one that the outcome is read from), `fault`, `spare` (a duplicate), `lookup`
          or `embedding`.
      gateway:
        type: text
        meaning: >-
          Where the request went: `vercel`, `openrouter`, `openai`, the server's label,
          or `unnamed server`. Before analysis version 3, it could be a URL.
      declared_host:
        type: text
        meaning: The host label of a server that names none, as under `host_source`.
      request:
        type: json
        meaning: The request body. Keys are never stored.
      status:
        type: integer
        meaning: The HTTP status; missing when no response came.
      headers:
        type: json
        meaning: The response headers that are known to identify no account.
      body:
        type: text
        meaning: >-
          The response body, with only the fields that are known to identify no account. From
          analysis version 3, an error holds the fault's name, as `error.fault`, and no message.
      error:
        type: text
        meaning: >-
          What went wrong. From analysis version 3 it is a name for the fault, such as
          `rate limit` or `timed out`. A `content block` and a `token budget used up` are replies:
          the first is a refusal, and the second was cut off.
      started_at:
      duration_ms:
