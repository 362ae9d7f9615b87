// Which papers use or quote a method? One that does both counts as using it.
// $method (text, required) The method's id
// $relation (text) Only those by which it is used, or only quoted
// $skip (integer, default 0) Rows to leave out
// $limit (count, required) Most rows
MATCH (:Method {id: $method})<-[:USES|QUOTES]-(p:Paper) WITH DISTINCT p  // unless $place $hazard
// include papers
WITH p WHERE $method IN p.uses + p.quotes
  AND ($method IN p.uses) = ($relation = 'used')  // if $relation
WITH p ORDER BY coalesce(p.year, 0) DESC, p.id SKIP $skip LIMIT $limit
MATCH (p)-[r:USES|QUOTES]->(m:Method) WHERE m.id = $method
WITH p, min(CASE type(r) WHEN 'USES' THEN r.evidence[0] END) AS use, min(r.evidence[0]) AS mention
RETURN p.id AS id, p.title AS title, p.year AS year, p.text_level AS text_level, coalesce(use, mention) AS sentence
ORDER BY coalesce(year, 0) DESC, id
