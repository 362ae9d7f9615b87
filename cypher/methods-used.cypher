// Which methods do papers use most?
// $kind (text) Only method, or only data
// $family (text) Only methods of this family
// $limit (count, default 25) Most rows
// include papers
MATCH (p)-[u:USES]->(m:Method)
WITH m, count(*) AS papers, min(u.evidence[0]) AS sentence
WHERE ($kind IS NULL OR m.kind = $kind) AND ($family IS NULL OR m.family = $family)
WITH m, papers, sentence ORDER BY papers DESC, m.id LIMIT $limit
// include citation
RETURN m.name AS method, m.kind AS kind, m.family AS family, papers, s.text AS evidence, source.title AS paper, m.id AS id
ORDER BY papers DESC, id
