// How does paper-method-table begin? Choosing the papers first spares a large graph the joins for all the others.
// $limit (count, required) Most papers
// include papers
WITH p ORDER BY p.year, p.id LIMIT $limit
OPTIONAL MATCH (p)-[r:USES|QUOTES]->(m:Method)
WITH p, m, r, coalesce(r.evidence[0], '') AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN p.title AS paper, p.year AS year, m.name AS method, toLower(type(r)) AS relation, s.text AS evidence,
  p.authors AS authors, p.journal AS journal, p.doi AS doi
ORDER BY year, p.id, m.id, relation DESC
