// How many papers use each method, and how many only quote it?
// $family (text) Only methods of this family
// $kind (text) Only method, or only data
// include papers
MATCH (p)-[r:USES|QUOTES]->(m:Method)
WITH m, count(DISTINCT p) AS papers, sum(CASE type(r) WHEN 'USES' THEN 1 ELSE 0 END) AS used
WHERE ($kind IS NULL OR m.kind = $kind) AND ($family IS NULL OR m.family = $family)
RETURN m.id AS id, m.name AS name, m.family AS family, used, papers - used AS quoted
