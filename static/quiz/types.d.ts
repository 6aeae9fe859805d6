// The shapes that the quiz's modules share. Only the type checker reads this file.

type Basis = "quiz" | "full";

interface Point {
  status: "counts" | "answered_only" | "none";
  position: number | null;
}

interface MeasuredPoint extends Point {
  coverage: number;
  bound_low: number;
  bound_high: number;
  ci_low: number | null;
  ci_high: number | null;
  second_share: number | null;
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
  slug: string;
  url: string;
  basis: Basis;
  quiz: MeasuredPoint[];
  full: MeasuredPoint[];
  /** Without second answers. */
  first_only: Profile;
  /** By dimension, on the model's basis: do the two option orders disagree? */
  flips: boolean[];
  answers: { stops: number[]; second: number; declined: number; missing: number }[];
}

interface Dimension {
  poles: string[];
  group: string;
  summary: string;
  url: string;
  question: { fingerprint: string; text: string; options: { label: string; text: string }[]; url: string };
}

/** A published run as the browser needs it; quiz/field.py builds it. */
interface Field {
  run: string;
  url: string;
  draws_url: string;
  rules: { coverage: number; interval: number; lead_share: number; tie: number; basis_gap: number };
  /** Words for a scale's stops, from an end to the middle. */
  degrees: string[];
  /** What kind of models these are, in a sentence. */
  caveat: string;
  withdrawal: { date: string; reason: string; successor: string | null; url: string | null } | null;
  dimensions: Dimension[];
  models: Model[];
}

interface Draws {
  draws: number;
  levels: number;
  /** Dimension after dimension. */
  models: Map<string, Uint8Array>;
}

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array;
}

/** Canonical stops, 1 to 10; null leaves a dimension out. */
type Stops = (number | null)[];

interface Answers {
  stops: Stops;
  weights: number[];
}

interface Link extends Answers {
  run: string | null;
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
  closest: boolean;
}

/** By model name, for complete models: the distance from the answers in each draw, and the score's interval. */
type Spread = Map<string, { distances: Int32Array; interval?: number[] }>;

interface Lead {
  status: "none" | "tied" | "alone" | "incomparable" | "waiting" | "unknown" | "unresolved" | "resolved";
  rivals: Standing[];
}

/** Stops by question fingerprint, so that an answer cannot outlive its question. */
type Kept = Record<string, number>;

/** What a tab remembers. */
interface Memory {
  answers: Kept;
  /** The shared result that this visit set out from. */
  friend: Kept | null;
  finished: boolean;
  /** The result links made here, each with its friend. */
  made: Record<string, Kept | null>;
}

/** What the result page needs from the rest of the visit. */
interface Visit {
  /** The run on display. */
  current: Field | null;
  own: boolean;
  friend: Kept | null;
  fromQuery: boolean;
  /** Counts a link as made in this tab, if this result was. */
  adopt(link: Link): void;
  /** Starts the quiz, to compare with these answers. */
  compare(answers: Kept): void;
}

/** All that the result page draws from. */
interface View {
  field: Field;
  link: Link;
  visit: Visit;
  /** The friend's stops on this run's questions. */
  friend: Stops | null;
  standings: Standing[];
  /** Undefined while the draws load; null if they never came. */
  spread: Spread | null | undefined;
  lead: Lead;
  selected: Standing;
}
