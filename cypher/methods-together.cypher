// Which methods are used in the same paper?
// $method (method) Only pairs with this method
// $limit (count, default 25) Most rows
// include papers
MATCH (p)-[:USES]->(a:Method {id: $method})  // if $method
MATCH (p)-[:USES]->(a:Method)  // unless $method
MATCH (p)-[:USES]->(b:Method)
WHERE a <> b  // if $method
WHERE a.id < b.id  // unless $method
WITH a, b, count(*) AS papers, min(p.id) AS example ORDER BY papers DESC, a.id, b.id LIMIT $limit
MATCH (source:Paper {id: example})-[u:USES]->(b)
WITH a, b, papers, source, u.evidence[0] AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN a.name AS method, b.name AS used_with, papers, s.text AS evidence, source.title AS paper, s.id AS sentence
ORDER BY papers DESC, a.id, b.id
