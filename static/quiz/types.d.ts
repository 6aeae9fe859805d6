// The shapes that the quiz's modules share. Only the type checker reads this file.

/** What an element can be filled with. The last three stand for nothing. */
type Child = Node | string | null | undefined | false;

type Basis = "quiz" | "full";

interface Point {
  status: "counts" | "answered_only" | "none";
  position: number | null;
}

interface MeasuredPoint extends Point {
  second_share: number | null;
}

/** Of one position. */
interface Uncertainty {
  coverage: number;
  bound_low: number;
  bound_high: number;
  ci_low: number | null;
  ci_high: number | null;
  first_decline_rate: number | null;
}

/** The positions that a score is taken over. */
interface Profile {
  basis: Basis;
  points: Point[];
}

interface Model {
  name: string;
  display_name: string;
  maker: string;
  product: string;
  basis: Basis;
  quiz: MeasuredPoint[];
  full: MeasuredPoint[];
  /** The signal check on its basis; null in a run that predates the check. */
  signal: "passes" | "fails" | "untested" | null;
  /** Why it shows no steady view on a basis; null unless it fails the check there. */
  faults: Record<Basis, "order" | "order_or_erratic" | null>;
  /** By dimension, on the model's basis: do the two option orders disagree? */
  flips: boolean[];
  /** By question. */
  answers: Stance[];
  /** By question, the reasons that may stand beside a highlight. */
  reasons: (Reason | null)[];
}

/** Where a model stands on one question. Admitted second answers count. */
interface Stance {
  /** Its commonest answer, as a stop; null if it gave none. */
  option: number | null;
  /** -1, 0 or 1, where that answer, most of its answers and their mean all lie on one side. */
  side: number | null;
  /** Why it cannot be said to take that side; null if it can. */
  unclear: "mixed" | "declined" | "too_little" | "unsteady" | null;
  /** How many asks got that answer, any on its side, and an answer only when no exit was offered. */
  times: number;
  side_times: number;
  second: number;
  asks: number;
}

/** By stop, a model's answers to one question; its declined first asks; and asks with no answer. */
interface Tally {
  stops: number[];
  declined: number;
  missing: number;
}

/** What a model said of its commonest first answer. */
interface Reason {
  /** Null where it is to be found in the details. */
  text: string | null;
  option: number;
  times: number;
  replies: number;
  /** False if it came with the answer. */
  afterwards: boolean;
}

/** An answer in words, and how often it was given. `isExact` if it is one option, not a side. */
interface Words {
  words: string;
  count: string;
  isExact?: boolean;
}

/** A highlight of the result. The name `Highlight` is the browser's. */
interface Likeness {
  kind: "alike" | "apart" | "degree" | "divided";
  title: string;
  /** Of its question. */
  index: number;
  topic: string;
  /** The visitor's. */
  answer: string;
  lines: (Words & { names: string })[];
}

interface Question {
  /** Of its original wording, so the same in every language. */
  fingerprint: string;
  title: string;
  text: string;
  /** A scale's two ends; null where the options are simply listed. */
  ends: { label: string; text: string }[] | null;
  /** A name for each stop, and its value from -1 to +1. */
  options: string[];
  values: number[];
}

/** One that the quiz's questions count towards. */
interface Dimension {
  name: string;
  poles: string[];
  /** Its place among all the run's dimensions, as in the draws. */
  row: number;
  /** Its questions by index, each with its weight. */
  items: [number, number][];
}

/** A published run as the browser needs it; quiz/field.py builds it. */
interface Field {
  run: string;
  url: string;
  /** Its quiz, and the run that is on display there. */
  quiz: {
    slug: string;
    title: string;
    url: string;
    ask_url: string;
    run: string | null;
    /** The address of each section of the menus. */
    menu: Record<string, string>;
    languages: string[];
  };
  /** Whether each question was asked once, which leaves nothing to resample. */
  asked_once: boolean;
  /** Null there, and in an older run, whose draws are not calibrated. */
  draws_url: string | null;
  details_url: string;
  rules: { coverage: number; interval: number; lead_share: number; tie: number; basis_gap: number };
  /** Words for a scale's stops, from an end to the middle. */
  degrees: string[];
  /** Whether the run has the signal check. */
  checked: boolean;
  /** Whether the two option orders name the same winner hardly more often than chance. */
  near_chance: boolean;
  /**
   * Whether each dimension is one question with listed options, so that there are sides to count.
   */
  itemised: boolean;
  /** Whether the models were asked more on these dimensions than the visitor is. */
  wider: boolean;
  /** What kind of models these are and who asked them, in a line. */
  caveat: string;
  /** The language of the reasons; empty if it is not known. */
  asked_in: string;
  withdrawal: { date: string; reason: string; successor: string | null; url: string | null } | null;
  questions: Question[];
  dimensions: Dimension[];
  models: Model[];
}

/** What only the folds show of a run; quiz/details.py builds it. */
interface Details {
  /** How the models were asked, a paragraph each. */
  asking: string[];
  /** Where each question's replies are. */
  question_urls: string[];
  dimensions: { group: string; summary: string; url: string }[];
  /** By name. */
  models: Record<string, ModelDetails>;
}

interface ModelDetails {
  slug: string;
  url: string;
  /** By dimension. */
  quiz: Uncertainty[];
  full: Uncertainty[];
  /** Without second answers. */
  first_only: Profile;
  /** By question. */
  tallies: Tally[];
  reasons: (Reason | null)[];
}

interface Draws {
  draws: number;
  levels: number;
  /** Dimension after dimension. */
  models: Map<string, Uint8Array>;
  /** For each dimension, the share by which its draws narrow in a score over very many. */
  narrowings: Record<Basis, number[]>;
}

/** A model's position minus the visitor's on one dimension, with that position's draws. */
interface Gap {
  gap: number;
  weight: number;
  narrowing: number;
  bytes: Uint8Array;
  mean: number;
  variance: number;
}

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array;
}

/** By question, the chosen option's number from 1; null leaves the question out. */
type Stops = (number | null)[];

/** From -1 to +1; null where there is no answer. */
type Places = (number | null)[];

interface Answers {
  stops: Stops;
  /** By dimension. */
  weights: number[];
}

/** A chatbot that the visitor asked: its id in guests.js, and its replies to one prompt or both. */
interface Guest {
  id: string;
  replies: Stops[];
}

interface Link extends Answers {
  run: string | null;
  friend: Answers | null;
  guest: Guest | null;
}

interface Score {
  score: number | null;
  complete: boolean;
  /** By dimension, the points lost from 100; null where the dimension does not count. */
  losses: (number | null)[];
}

interface Standing extends Score {
  model: Model;
  basis: Basis;
  /** False if it fails the signal check on that basis. It then has no score. */
  steady: boolean;
  closest: boolean;
}

/**
 * By model name, for complete models: the score in each draw, at worst and at best, and its range.
 */
type Spread = Map<string, { worst: Float64Array; best: Float64Array; interval: number[] }>;

interface Lead {
  status:
    | "none"
    | "tied"
    | "alone"
    | "once"
    | "older"
    | "incomparable"
    | "waiting"
    | "unknown"
    | "unresolved"
    | "resolved";
  rivals: Standing[];
}

/** What the sentence on the lead says. */
type Verdict = Lead["status"] | "few" | "toss-up";

/** Stops by question fingerprint, so that an answer cannot outlive its question. */
type Kept = Record<string, number>;

interface KeptAnswers {
  stops: Kept;
  weights: Kept;
}

/** What a tab remembers. */
interface Memory {
  quiz: string;
  /** Rises with every save, to tell the newest copy. */
  revision: number;
  /** 0 for a question that was skipped. */
  answers: Kept;
  /** As set on the result: 0 leaves a question out, and 2 counts it twice. */
  weights: Kept;
  /** The shared result that the visitor chose to compare with. */
  compareWith: KeptAnswers | null;
  guest: { id: string; replies: Kept[] } | null;
  /** The links of the results made here, each with its run and its own answers. */
  made: Record<string, string>;
}

interface QuestionActions {
  save(stop: number): void;
  advance(): void;
}

/** What the result page needs from the rest of the visit. */
interface Visit {
  /** The run on display in this result's quiz. */
  current: Field | null;
  /** Where the result can be opened by anyone, even if this page is framed. */
  address(): string;
  own: boolean;
  /** Whether this is a friend's comparison with answers that were given in this tab. */
  returned: boolean;
  /** The link before any change on this page. */
  original: Link;
  /** The answers as far as this tab knows them, left out or not. */
  given: Stops;
  fromQuery: boolean;
  /** Makes a change last, in the address and in the visitor's own answers. */
  save(link: Link): void;
  /** Goes to another result, which as a rule counts as made in this tab if this one was. */
  open(link: Link, asOwn?: boolean): void;
  /** Starts afresh from one's own result, and sets out to compare from a shared one. */
  takeQuiz(): void;
}

/** All that the result page draws from. */
interface View {
  field: Field;
  link: Link;
  visit: Visit;
  /** The link's answers, by dimension. */
  places: Places;
  standings: Standing[];
  /** Undefined while the draws load; null if they never came. */
  spread: Spread | null | undefined;
  lead: Lead;
  /** The one-stop changes, each to the question at `index`, that would alter who is closest. */
  upsets: { index: number; stop: number; leaders: Standing[] }[];
  selected: Standing;
}

/** All that a fold draws from. */
interface FoldView extends View {
  details: Details;
}

/** What the folds may do to the result. */
interface Controls {
  view(): View;
  /** Redraws, holding the control with that id still. */
  change(id: string, link?: Link): void;
  /** Picks the model to compare with. */
  choose(model: Model | undefined): void;
  save(): void;
}
