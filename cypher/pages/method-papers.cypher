// Which papers use or quote a method? One that does both counts as using it.
// $method (text, required) The method's id
// $hazard (hazard) Only papers about this hazard or flood type
// $place (place) Only papers whose study area lies in this place
// $from (integer) Only papers of this year or later
// $to (integer) Only papers of this year or earlier
// $text_level (text) Only papers read as title, abstract or full
// $collection (text) Only papers in this collection
// It starts from the method, where parts/papers would start from every paper.
MATCH (:Method {id: $method})<-[r:USES|QUOTES]-(p:Paper)
WHERE true
  AND EXISTS { MATCH (p)-[:ABOUT]->(h:Hazard) WHERE h.id = $hazard }  // if $hazard
  AND EXISTS { MATCH (p)-[:STUDY_AREA]->(:Place)-[:PART_OF*0..3]->(a:Place) WHERE a.id = $place }  // if $place
  AND p.year >= $from  // if $from
  AND p.year <= $to  // if $to
  AND p.text_level = $text_level  // if $text_level
  AND $collection IN p.collections  // if $collection
WITH p, min(CASE type(r) WHEN 'USES' THEN r.evidence[0] END) AS use, min(r.evidence[0]) AS mention
RETURN p.id AS id, p.title AS title, p.year AS year, p.text_level AS text_level, use IS NOT NULL AS used,
  coalesce(use, mention) AS sentence
ORDER BY coalesce(year, 0) DESC, id
