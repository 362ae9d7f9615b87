// Which papers use a method, and in what words?
// $method (method, required) The method
// $limit (count, default 100) Most rows
MATCH (:Method {id: $method})<-[:USES]-(p:Paper)  // unless $place $hazard
// include papers
WITH p WHERE $method IN p.uses
MATCH (p)-[u:USES]->(:Method {id: $method})
WITH p, u.evidence[0] AS sentence ORDER BY coalesce(p.year, 0) DESC, p.id LIMIT $limit
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN p.year AS year, p.title AS paper, p.doi AS doi, s.section AS section, s.text AS evidence, p.id AS id
ORDER BY coalesce(year, 0) DESC, id
