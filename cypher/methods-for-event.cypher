// Which methods were used on this event, then on the same hazard nearby, then on the same hazard anywhere?
// $event (event, required) The event
// $collection (text) Only papers in this collection
// $limit (count, default 20) Most methods for each of the three
MATCH (e:Event {id: $event})
CALL (e) {
  MATCH (e)<-[:STUDIES]-(p:Paper)
  RETURN p, 0 AS distance
  UNION ALL
  // Nearby is in the same country, and the same province comes first.
  MATCH (e)-[:LOCATED_IN]->(:Place)-[:PART_OF*0..3]->(region:Place) WHERE region.level IN ['province', 'country']
  WITH DISTINCT region, e.hazard AS hazard
  MATCH (region)<-[:PART_OF*0..3]-(:Place)<-[:STUDY_AREA]-(p:Paper)-[:ABOUT]->(h:Hazard) WHERE h.id = hazard
  RETURN DISTINCT p, CASE region.level WHEN 'province' THEN 1 ELSE 2 END AS distance
  UNION ALL
  WITH e.hazard AS hazard
  MATCH (:Hazard {id: hazard})<-[:ABOUT]-(p:Paper)
  RETURN p, 3 AS distance
}
WITH p, distance WHERE $collection IN p.collections  // if $collection
MATCH (p)-[u:USES]->(m:Method)
// Each method is listed once, at its least distance.
WITH m, distance, count(*) AS papers, min(u.evidence[0]) AS sentence ORDER BY distance
WITH m, head(collect({distance: distance, papers: papers, sentence: sentence})) AS best
WITH m, best, ['this event', 'same hazard nearby', 'same hazard nearby', 'same hazard anywhere'][best.distance] AS scope
ORDER BY best.distance, best.papers DESC, m.id
WITH scope, collect([m, best])[..$limit] AS ranked
UNWIND ranked AS pair
WITH scope, pair[0] AS m, pair[1].distance AS distance, pair[1].papers AS papers, pair[1].sentence AS sentence
// include citation
RETURN scope, [null, 'province', 'country', null][distance] AS within, m.name AS method, papers, s.text AS evidence,
  source.title AS paper, source.year AS year, s.id AS sentence, m.id AS id
ORDER BY distance, papers DESC, id
