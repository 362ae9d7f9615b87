// Which reports tell of an event, and how did its toll change?
// $event (event, required) The event
MATCH (:Event {id: $event})<-[t:REPORTS]-(r:Report)
OPTIONAL MATCH (r)-[:HAS_SENTENCE]->(s:Sentence) WHERE s.id IN t.evidence
WITH r, t, s ORDER BY s.position
WITH r, t, collect(s.text) AS evidence
RETURN r.date AS published, r.title AS report, r.outlet AS outlet, t.dead AS dead, t.dead_precision AS dead_precision,
  t.injured AS injured, t.missing AS missing, t.dead_or_missing AS dead_or_missing, evidence, r.url AS url, r.id AS id
ORDER BY published, coalesce(dead, -1), id
