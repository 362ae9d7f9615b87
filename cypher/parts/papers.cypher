// Yields each chosen paper once, as `p`.
// $hazard (hazard) Only papers about this hazard or flood type
// $place (place) Only papers whose study area lies in this place
// $from (integer) Only papers of this year or later
// $to (integer) Only papers of this year or earlier
// $text_level (text) Only papers read as title, abstract or full
// $collection (text) Only papers in this collection
MATCH (:Place {id: $place})<-[:PART_OF*0..3]-(:Place)<-[:STUDY_AREA]-(p:Paper) WITH DISTINCT p  // if $place
MATCH (p:Paper)-[:ABOUT]->(:Hazard {id: $hazard})  // if $hazard
MATCH (p:Paper)  // unless $place $hazard
WITH p WHERE true  // if $from $to $text_level $collection
  AND p.year >= $from  // if $from
  AND p.year <= $to  // if $to
  AND p.text_level = $text_level  // if $text_level
  AND $collection IN p.collections  // if $collection
