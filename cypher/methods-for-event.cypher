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
WITH p.uses AS uses, distance, toString(distance) + p.id AS closeness
UNWIND uses AS id
// Each method is listed once, at its least distance.
WITH id, min(closeness) AS closest, collect(distance) AS distances
WITH id, closest, toInteger(left(closest, 1)) AS distance, distances
WITH ['this event', 'same hazard nearby', 'same hazard nearby', 'same hazard anywhere'][distance] AS scope,
  collect([id, distance, size([each IN distances WHERE each = distance]), closest]) AS rows
CALL (rows) {
  UNWIND rows AS row
  // Without this, the embedded store would count the whole list's memory for each row that it sorts.
  WITH row
  RETURN row[0] AS id, row[1] AS distance, row[2] AS papers, row[3] AS closest
  ORDER BY distance, papers DESC, id LIMIT $limit
}
WITH scope, id, distance, papers, substring(closest, 1) AS example
// include citation
RETURN scope, [null, 'province', 'country', null][distance] AS within, m.name AS method, papers, s.text AS evidence,
  source.title AS paper, source.year AS year, s.id AS sentence, id
ORDER BY distance, papers DESC, id
