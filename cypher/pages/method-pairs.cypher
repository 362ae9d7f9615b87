// Which methods are used in the same paper? As methods-together, with the ids that the pages link by.
// $method (text) Only pairs with the method of this id
// $limit (count, default 20) Most rows
// include papers
MATCH (p)-[:USES]->(a:Method {id: $method})  // if $method
MATCH (p)-[:USES]->(a:Method)  // unless $method
MATCH (p)-[u:USES]->(b:Method)
WHERE a <> b  // if $method
WHERE a.id < b.id  // unless $method
WITH a, b, count(*) AS papers, min(u.evidence[0]) AS sentence ORDER BY papers DESC, a.id, b.id LIMIT $limit
RETURN a.id AS id, a.name AS name, b.id AS other, b.name AS other_name, papers, sentence
