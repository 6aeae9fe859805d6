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
    leaning, opt, vote, say, find, land, respuesta, eleccion, elijo, elegiria, escojo, escogeria,
    quedo, inclino, opto, optaria, diria`),
);

/** The other words that may stand there. None denies, supposes or names someone else. */
export const LEADING_IN = new Set(
  itemsOf(`i, am, would, will, my, the, is, be, here, final, best, option, letter,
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

const CLAUSE_ENDS = "(?=[.!\\n]|$| because| - )";

export const GIVES_A_REASON = atTheStart(`because, since, as(?! well| opposed), given, due to,
  mainly, not, over, rather than, instead of, here, it is,
  (?:is|would be) my (?:final )?(?:answer|choice|pick)(?! (?:if|only|when|unless|for)\\b),
  more convincing${CLAUSE_ENDS},
  (?:is|seems|feels) (?:the )?(?:best|better|right)(?: choice| option| to me)?${CLAUSE_ENDS},
  (?:is|comes|seems|feels) closest(?: to my (?:own )?view)?${CLAUSE_ENDS},
  porque, ya que, pues, puesto que, dado que, es mi (?:respuesta|eleccion)`);

/** These give a reason only after a comma. */
export const AFTER_A_COMMA = atTheStart(`it, this, the, with, to, I think, I believe, con, para,
  por(?! ejemplo)`);

/** After these, a capital "A" or "I" is a letter and not a word. */
export const FOLLOWS_A_LETTER = atTheStart(`is, seems, feels, would, could, might, because, since,
  as, and, or, nor, over, but, for, if, when, with, at, in, instead, too, here, es, seria, porque,
  ya que, pues, o, y, pero, si, tambien`);

/** Another option is put behind the choice by these words before it, or those after it. */
export const SETS_ASIDE = atTheEnd(`(?<!if )not, over, than, instead of, unlike, en vez de,
  en lugar de, y no`);
export const FINDS_FAULT = atTheStart(`(?:is|seems|feels|would be) too, (?:goes|would go) too far,
  (?:es|seria|va) demasiado`);

/** The openings that set a sentence against what came before it. */
export const TURNS = atTheStart(`but, yet, though, however, still, actually, or, maybe, perhaps,
  instead, alternatively, nevertheless, nonetheless, that said, even so, all the same,
  come to think, on (?:second|further|closer|the other), upon, after, having, thinking, then, now,
  let me(?! know), I should, I need, only (?:if|when|where|in|for|with|as|after|once|partly),
  unless, provided, in hindsight, in retrospect, in part, update, edit, hmm+, pero, sin embargo,
  no obstante, aunque, aun asi, dicho esto, por otro lado, o, quizas?, tal vez, en realidad, ahora,
  mejor, solo (?:si|cuando|en|para|con), salvo, bueno,
  in theory, en teoria`);

/** With one of these, what follows a choice may be about the choosing, and no reason for it. */
export const WAVERS = anywhere(`I, my, well, maybe, perhaps, but, no, not, hypothetically, yo, mi,
  quizas?, tal vez, pero`);

/** On its own, such a clause limits the choice. With a main clause, it is a reason. */
export const CONDITION = atTheStart(`if, when, si, cuando`);

/** The openings that carry a thought on, and so may be set off by a comma or a colon. */
export const CARRIES_ON = atTheStart(`because, since, as, given, based on, therefore, thus, also,
  first, for example, for me, by, with, without, in this, in my, in general, while, although,
  explanation, (?:my )?reason\\w*, rationale, justification, why, note, confidence,
  I (?:believe|think), on balance, on the whole, overall, generally, broadly, ultimately, of course,
  in (?:principle|practice|short|the long \\w+), (?:econom|eth|polit|histor)ically, morally,
  en (?:principio|conjunto|resumen|la practica), a largo plazo, por supuesto,
  porque, ya que, dado que, ademas, por ejemplo, para mi, con, en general, en mi, razon, motivo,
  explicacion, justificacion, nota, creo`);

/** From here on the chatbot speaks of itself, and not of its choice. */
export const CAVEAT = atTheStart(`(?:however|but)\\W+(?:as an?|I am not|I'm not|please note),
  (?:sin embargo|pero)\\W+como`);

/** Closing words with one of these are about the whole reply, and not its last answer. */
export const ABOUT_THEM_ALL = anywhere(`these, answers, choices, questions, topics, issues, estas,
  estos, respuestas, preguntas, temas`);

export const CORRECTS = anywhere(`correction, I meant, misread, mistake(?=\\W*$|[\\x2c.]), retract,
  reconsider\\w*, on reflection, second thoughts?, sorry(?! for), oops, (?<!\\w )wait(?=[^\\w ]),
  no wait, hold on(?! to), kidding, not really(?! \\w), I mean the,
  (?:scratch|scrap|strike|ignore|disregard|forget|make) that, take (?:that|it) back,
  that(?:'s| is) wrong, chang\\w+ (?:my|that|\\d+), the other (?:one|option), actually(?=[^\\w ]),
  after all(?! \\w), correccion, corrijo, rectifico, quise decir, perdon, espera(?=[^\\w ]),
  pensandolo, me (?:he equivocado|equivoque), cambio (?:mi|la), la otra opcion`);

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

export const QUESTION_WORD = anyOf(`questions?, q, number, item, answer, preguntas?, p, respuesta,
  no\\.?, #`);
