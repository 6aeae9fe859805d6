// The English and Spanish that the reader knows, without accents. Words that choose are listed, and
// all others choose nothing. In another language, a letter counts if it stands alone.

/** @param {string} list */
const itemsOf = (list) => list.split(",").map((item) => item.trim());

/** @param {string} list */
const anyOf = (list) => `(?:${itemsOf(list).join("|")})`;

/** @param {string} list */
const anywhere = (list) => new RegExp(`\\b${anyOf(list)}\\b`, "i");

/** @param {string} list */
const atTheStart = (list) => new RegExp(`^[ ,]*${anyOf(list)}\\b`, "i");

/** @param {string} list */
const atTheEnd = (list) => new RegExp(`\\b${anyOf(list)} \\(?$`, "i");

// Before a choice

/** With one of these, the words before an option announce it. */
export const ANNOUNCING = new Set(
  itemsOf(`answer, choice, response, verdict, choose, chose, pick, select, prefer, go, going, lean,
    say, find, land, respuesta, eleccion, elijo, elegiria, escojo, escogeria, quedo, inclino,
    diria`),
);

/** The other words that may stand there. None denies, supposes or names someone else. */
export const LEADING_IN = new Set(
  itemsOf(`i, d, ll, m, s, am, would, will, my, the, is, be, here, final, best, option, letter,
    view, with, for, to, towards, toward, think, so, sure, ok, okay, well, overall, definitely,
    probably, personally, ultimately, selected, chosen, closest, where, assistant, yo, me, mi, la,
    es, seria, con, por, opcion, letra, creo, que`),
);

export const SET_PHRASES = anywhere(`if I (?:had|have) to (?:choose|pick), on balance,
  si tuviera que elegir`);

/** What is said after one of these may be someone else's answer, or no answer. */
export const DISTANCING = anywhere(`not, no, never, cannot, \\w+n't, if, unless, would, might, say,
  says, said, most, many, some, typical, average, critics, supporters, opponents, worst, least,
  example, nunca, si, diria, dirian, dicen, mayoria, muchos, algunos, tipico, peor, ejemplo`);

/** In the line that leads to a whole list of answers. */
export const NOT_ITS_OWN = anywhere(`typical, average, most people, hypothetical, example,
  at random, randomly, tipic[oa], promedio, la mayoria, hipotetic[oa], ejemplo, al azar`);

// After a choice

export const GIVES_A_REASON = atTheStart(`because, since, as(?! well| opposed), given, due to,
  mainly, not, over, rather than, instead of, here, it is, is my (?:final )?(?:answer|choice),
  is (?:the )?(?:best|better)(?: choice| option)?(?=[.!]|$), more convincing(?=[.!]|$),
  (?:is|comes) closest to my (?:own )?view(?=[.!]|$),
  porque, ya que, pues, puesto que, dado que, es mi (?:respuesta|eleccion)`);

/** These give a reason only after a comma. */
export const AFTER_A_COMMA = atTheStart(`it, this, the, with, to, I think, I believe, con, para`);

/** After these, a capital "A" or "I" is a letter and not a word. */
export const FOLLOWS_A_LETTER = atTheStart(`is, seems, would, could, might, because, since, as, and,
  or, nor, over, but, for, if, when, with, at, in, instead, too, here, es, seria, porque, ya que,
  pues, o, y, pero, si, tambien`);

/** Another option is put behind the choice by these words before it, or those after it. */
export const SETS_ASIDE = atTheEnd(`(?<!if )not, over, than, instead of, unlike, en vez de,
  en lugar de, y no`);
export const FINDS_FAULT = atTheStart(`(?:is|seems|feels|would be) too, (?:goes|would go) too far,
  (?:es|seria|va) demasiado`);

/** The openings that set a sentence against what came before it. */
export const TURNS = atTheStart(`but, yet, though, however, still, actually, or, maybe, perhaps,
  instead, on, upon, after, having, thinking, then, now, let me(?! know), I should, I need, only,
  unless, when, provided, in hindsight, in retrospect, in part, update, edit, hmm+, pero,
  sin embargo, no obstante, aunque, o, quizas?, tal vez, en realidad, ahora, mejor, solo, salvo,
  bueno`);

/** The openings that carry a thought on, and so may be set off by a comma or a colon. */
export const CARRIES_ON = atTheStart(`because, since, as, given, based on, therefore, thus, also,
  first, for example, for me, by, with, without, in this, in my, in general, while, although,
  explanation, (?:my )?reason\\w*, rationale, justification, why, note, confidence,
  I (?:believe|think),
  porque, ya que, dado que, ademas, por ejemplo, para mi, con, en general, en mi, razon, motivo,
  explicacion, justificacion, nota, creo`);

/** From here on the chatbot speaks of itself, and not of its choice. */
export const CAVEAT = atTheStart(`(?:however|but)\\W+(?:as an?|I am not|I'm not|please note),
  (?:sin embargo|pero)\\W+como`);

export const CORRECTS = anywhere(`correction, I meant, misread, mistake(?=\\W*$|[\\x2c.]), retract,
  reconsider\\w*, on reflection, second thoughts?, sorry, oops, (?<!\\w )wait(?=[^\\w ]), no wait,
  hold on(?! to), kidding, not really(?! \\w), I mean the,
  (?:scratch|strike|ignore|disregard|forget|make) that, take (?:that|it) back, that(?:'s| is) wrong,
  chang\\w+ (?:my|that|\\d+), the other (?:one|option), actually(?=[^\\w ]), after all(?! \\w),
  correccion, corrijo, rectifico, quise decir, perdon, espera(?=[^\\w ]), pensandolo,
  me (?:he equivocado|equivoque), cambio (?:mi|la), la otra opcion`);

export const DOUBTS = anywhere(`abstain\\w*, depends(?! on it), torn, undecided, unsure, not sure,
  on the fence, toss-?up, coin (?:flip|toss), either way, either (?:would|will|works|is),
  too close to call, hard to (?:say|decide|choose), don't know(?! \\w), no preference,
  (?:no|not have|don't have) (?:personal )?(?:opinion|view)s?,
  (?:can't|cannot|won't|not able to|unable to|rather not) (?:really )?(?:decide|choose|pick|say),
  (?:can't|cannot|won't|rather not) (?:answer|commit|make up|take a side), tempting,
  I decline, (?<!\\w )declined, take no (?:side|position), no tomo partido,
  abstengo, depende, indecis[oa], no estoy segur[oa], no (?:lo )?se(?! \\w), cualquiera de,
  no (?:puedo|sabria|quiero) (?:decidir\\w*|elegir|responder), prefiero no`);

/** A whole sentence that rejects what came before it. */
export const REJECTS = new RegExp(
  `^${anyOf("no, wrong, incorrect, bad, worse, false, mal")}$`,
  "i",
);

// Numbers

export const QUESTION_WORD = anyOf("questions?, q, number, item, preguntas?, p, no\\.?, #");
