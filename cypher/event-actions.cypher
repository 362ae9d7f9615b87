// Who did what, when and where, in the reports of an event?
// $event (event, required) The event
// $type (text) Only actions of this type
// $limit (count, default 200) Most rows
MATCH (:Event {id: $event})<-[:REPORTS]-(r:Report)
WHERE EXISTS { MATCH (r)-[:HAS_SENTENCE]->(:Sentence)-[:DESCRIBES]->(a:Action) WHERE $type IS NULL OR a.type = $type }
WITH r ORDER BY r.date, r.id LIMIT $limit
MATCH (r)-[:HAS_SENTENCE]->(s:Sentence)-[:DESCRIBES]->(a:Action)
WHERE $type IS NULL OR a.type = $type
RETURN r.date AS published, a.trigger AS trigger, a.type AS type, a.time AS time, a.location AS location,
  a.participant AS participant, a.object AS object, s.text AS evidence, r.title AS report
ORDER BY published, r.id, s.position, size(a.id), a.id LIMIT $limit
