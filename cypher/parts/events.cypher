// Yields each chosen event once, as `e`.
// $hazard (hazard) Only events of this hazard or flood type
// $place (place) Only events in this place
// $from (date) Only events of this year, month or day, or later
// $to (date) Only events of this year, month or day, or earlier
// $magnitude (number) Only events of at least this magnitude
// $dead (integer) Only events with at least this many dead
// $collection (text) Only events that a document in this collection tells of
MATCH (:Place {id: $place})<-[:PART_OF*0..3]-(:Place)<-[:LOCATED_IN]-(e:Event) WITH DISTINCT e  // if $place
MATCH (e:Event)-[:ABOUT]->(:Hazard {id: $hazard})  // if $hazard
MATCH (e:Event)  // unless $place $hazard
WITH e WHERE true  // if $from $to $magnitude $dead $collection
  AND e.date >= left($from, size(e.date))  // if $from
  AND left(e.date, size($to)) <= $to  // if $to
  AND e.magnitude >= $magnitude  // if $magnitude
  AND e.dead >= $dead  // if $dead
  AND $collection IN e.collections  // if $collection
