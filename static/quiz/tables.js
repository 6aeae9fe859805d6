// The statistics one step behind the result. Each function fills the <details> that names it in
// data-table.
import { positions, replies, said } from "./answer_tables.js";
import { gaps, pair, scores, thenAndNow, unforced } from "./score_tables.js";

/** @type {Record<string, (view: View, key: string) => Child[]>} */
export const tables = { gaps, scores, pair, unforced, positions, replies, said, thenAndNow };
