// How many reports, methods and events are there, and how many events do both papers and news tell of?
// $collection (text) Only what this collection holds
CALL () {
  MATCH (r:Report)
  WHERE $collection IN r.collections  // if $collection
  RETURN count(r) AS reports
}
CALL () {
  MATCH (m:Method) RETURN count(m) AS methods  // unless $collection
  MATCH (p:Paper) WHERE $collection IN p.collections  // if $collection
  UNWIND p.uses + p.quotes AS id RETURN count(DISTINCT id) AS methods  // if $collection
}
CALL () {
  // include counted-events
  RETURN count(*) AS events, count(CASE WHEN own.report_count > 0 AND own.paper_count > 0 THEN 1 END) AS joined
}
RETURN reports, methods, events, joined
