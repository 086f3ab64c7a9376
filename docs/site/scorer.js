// Ranks the results of a search. The weights are Sphinx's own, except that attributes come after
// the guides: many are named by a common word, such as "rake" or "fantasyland".
var Scorer = {
  score: ([, , , description, score]) => (description?.includes("attribute") ? 4 : score),
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
