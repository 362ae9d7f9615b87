// Who did what, when and where, in the reports with the ids in $ids?
UNWIND $ids AS id
MATCH (r:Report {id: id})
MATCH (r)-[:HAS_SENTENCE]->(s:Sentence)-[:DESCRIBES]->(a:Action)
RETURN r.date AS published, r.id AS document, s.position AS position, properties(a) AS action
ORDER BY published, document, position, size(a.id), a.id
