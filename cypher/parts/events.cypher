// Yields each chosen event once, as `e`. One without a date is filtered by the day of its first report.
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
  AND coalesce(e.date, e.first_reported) >= left($from, size(coalesce(e.date, e.first_reported)))  // if $from
  AND left(coalesce(e.date, e.first_reported), size($to)) <= $to  // if $to
  AND e.magnitude >= $magnitude  // if $magnitude
  AND e.dead >= $dead  // if $dead
  AND $collection IN e.collections  // if $collection
