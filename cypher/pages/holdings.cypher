// How many reports, methods and events are there, and how many events do both papers and news tell of?
// $collection (text) Only what this collection holds
CALL () {
  MATCH (r:Report)
  WHERE $collection IN r.collections  // if $collection
  RETURN count(r) AS reports
}
CALL () {
  MATCH (m:Method)  // unless $collection
  MATCH (p:Paper) WHERE $collection IN p.collections MATCH (p)-[:USES|QUOTES]->(m:Method)  // if $collection
  RETURN count(DISTINCT m) AS methods
}
CALL () {
  // include events
  RETURN count(e) AS events, count(CASE WHEN e.report_count > 0 AND EXISTS { MATCH (e)<-[:STUDIES]-() } THEN 1 END) AS joined
}
RETURN reports, methods, events, joined
