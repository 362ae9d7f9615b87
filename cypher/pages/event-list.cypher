// What happened, where and with what toll?
// include events
RETURN e.id AS id, e.name AS name, e.name_zh AS name_zh, e.hazard AS hazard, e.date AS date, e.dead AS dead,
  e.dead_precision AS dead_precision, e.as_of AS as_of, e.report_count AS reports,
  COUNT { (e)<-[:STUDIES]-() } AS papers, [(e)-[:LOCATED_IN]->(place:Place) | place.id] AS places
