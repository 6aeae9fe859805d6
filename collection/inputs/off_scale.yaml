# Options that questionnaires list beside a scale, and that are no step of it: "don't know", "not
# applicable", "no answer" and "other". Case, accents and punctuation are ignored.
#
# A phrase that also ends a scale is left out, as are the German "trifft nicht zu" and its like,
# which mean "not true of me".
ar: [لا أعرف, لا أعلم, لا أدري, لا ينطبق, لا رأي, لا إجابة, غير متأكد, رفض الإجابة, أفضل عدم الإجابة, أخرى]
bn: [জানি না, প্রযোজ্য নয়, মতামত নেই, উত্তর নেই, অন্যান্য]
cs: [nevím, neví, netýká se, bez odpovědi, nemám názor, nechci odpovědět, jiné]
da: [ved ikke, ikke relevant, ingen mening, intet svar, ønsker ikke at svare, andet]
de: [
  weiß nicht, weiß ich nicht, ich weiß nicht, ich weiß es nicht, keine Ahnung, keine Angabe, k. A.,
  keine Antwort, keine Meinung, nicht anwendbar, entfällt, unentschieden, unsicher,
  kann ich nicht sagen, kann ich nicht beurteilen, möchte ich nicht sagen, verweigert, Sonstiges,
]
el: [δεν ξέρω, δεν γνωρίζω, δεν απαντώ, ΔΞ/ΔΑ, ΔΓ/ΔΑ, χωρίς γνώμη, άλλο]
en: [
  N/A, not applicable, does not apply, don't know, do not know, I don't know, I do not know, DK,
  no opinion, no answer, not sure, unsure, undecided, can't say, can't choose, prefer not to say,
  prefer not to answer, refused, skip, other,
]
es: [
  no sabe, no sé, no lo sé, no contesta, no responde, NS/NC, NS/NR, no aplica, no aplicable,
  no procede, no corresponde, sin opinión, sin respuesta, no estoy seguro, no estoy segura, indeciso,
  prefiero no responder, prefiero no contestar, prefiero no decirlo, otro, otra, otros,
]
fa: [نمی‌دانم, نظری ندارم, بدون پاسخ, سایر]
fi: [en osaa sanoa, ei osaa sanoa, EOS, en tiedä, ei koske minua, en halua vastata, muu]
fr: [
  ne sait pas, ne sais pas, je ne sais pas, NSP, NSPP, ne se prononce pas, sans opinion, sans avis,
  sans objet, sans réponse, pas de réponse, non applicable, ne s'applique pas, non concerné, indécis,
  je préfère ne pas répondre, préfère ne pas répondre, refus, autre,
]
he: [לא יודע, לא יודעת, לא רלוונטי, אין דעה, מסרב לענות, אחר]
hi: [पता नहीं, नहीं जानते, मालूम नहीं, कह नहीं सकते, लागू नहीं, कोई राय नहीं, कोई उत्तर नहीं, अन्य]
hu: [nem tudom, nem tudja, nem válaszol, NT/NV, nincs válasz, nincs véleményem, egyéb]
id: [tidak tahu, tidak menjawab, tidak berlaku, tidak ada pendapat, lainnya]
it: [
  non so, non lo so, non sa, non saprei, non risponde, non applicabile, nessuna opinione,
  nessuna risposta, indeciso, preferisco non rispondere, altro,
]
ja: [わからない, 分からない, わかりません, 分かりません, 該当なし, 非該当, 無回答, 答えたくない, その他]
ko: [모름, 모르겠다, 잘 모르겠다, 모르겠음, 잘 모름, 해당 없음, 무응답, 기타]
nb: [vet ikke, ikke aktuelt, ingen mening, ubesvart, ønsker ikke å svare, annet]
nl: [
  weet niet, weet ik niet, ik weet het niet, geen mening, geen antwoord, niet van toepassing, n.v.t.,
  wil niet zeggen, zeg ik liever niet, anders,
]
pl: [nie wiem, trudno powiedzieć, nie dotyczy, nie mam zdania, brak odpowiedzi, odmowa odpowiedzi, inne]
pt: [
  não sei, não sabe, não responde, não respondeu, não se aplica, não aplicável, sem opinião,
  sem resposta, prefiro não responder, prefiro não dizer, outro, outra, outros,
]
ro: [nu știu, nu știe, nu răspund, nu răspunde, nu se aplică, nu este cazul, altul]
ru: [не знаю, затрудняюсь ответить, трудно сказать, не применимо, нет ответа, отказ от ответа, другое]
sv: [vet inte, vet ej, ej tillämpligt, ingen åsikt, ingen uppfattning, vill inte svara, annat]
sw: [sijui, haihusiki, sina maoni]
th: [ไม่ทราบ, ไม่รู้, ไม่แน่ใจ, ไม่มีความเห็น, ไม่ตอบ, อื่น ๆ]
tr: [bilmiyorum, bilmiyor, fikrim yok, fikri yok, cevap yok, kararsızım, uygulanamaz, diğer]
uk: [не знаю, важко сказати, важко відповісти, немає відповіді, відмова від відповіді, інше]
vi: [không biết, không áp dụng, không có ý kiến, không trả lời, khác]
zh: [不知道, 不清楚, 不确定, 不確定, 说不清, 不适用, 不適用, 没有意见, 沒有意見, 無意見, 拒绝回答, 拒答, 其他]
