// The descriptions of measurements/analysis/charts.py, and the words that <c-chart> adds.

export interface Axis {
  low: number;
  high: number;
  format: "signed" | "plain" | "percent";
  digits: number;
}

export interface Mark {
  value: number | null;
  name: string;
  named: boolean;
  ci_low: number | null;
  ci_high: number | null;
  bound_low: number | null;
  bound_high: number | null;
  caveat: string;
  look: string;
  lane: number;
  url: string;
}

export type DrawnMark = Mark & { value: number };

export interface Strip {
  title: string;
  marks: Mark[];
  ends: string[];
}

export interface Curve {
  title: string;
  probabilities: Record<string, number>;
  mean: number;
  caveat: string;
  url: string;
}

export interface Point {
  value: number | null;
  name: string;
  date: string;
  along: number;
  step: "" | "chance" | "moved";
  caveat: string;
}

export type Chart =
  | { kind: "strips"; axis: Axis; strips: Strip[] }
  | { kind: "curves"; axis: Axis; curves: Curve[] }
  | { kind: "time"; axis: Axis; points: Point[] }
  | { kind: "answers" };

export interface Words {
  title: string;
  view: string;
  low: string;
  high: string;
  axis: string;
  absent: string;
  caption: string;
  warnings: string;
  sourceLine: string;
  key: { look: string; text: string }[];
}
