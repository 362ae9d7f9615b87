// Which papers study an event, and with which methods?
// $event (event, required) The event
MATCH (:Event {id: $event})<-[t:STUDIES]-(p:Paper)
OPTIONAL MATCH (p)-[:USES]->(m:Method)
WITH p, t, m ORDER BY m.id
WITH p, t.evidence[0] AS sentence, collect(m.name) AS methods
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN p.year AS year, p.title AS paper, p.doi AS doi, methods, s.text AS evidence, p.id AS id
ORDER BY year, id
