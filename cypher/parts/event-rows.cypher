// One row for each event `e`, with its places and the sentence behind its toll.
OPTIONAL MATCH (e)-[:LOCATED_IN]->(place:Place)
WITH e, place ORDER BY place.id
// The embedded store scans every sentence for a null id, but not for an empty one.
WITH e, collect(place.name) AS places, coalesce(e.evidence[0], '') AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN e.date AS date, e.name AS event, e.name_zh AS name_zh, e.hazard AS hazard, places, e.magnitude AS magnitude,
  e.dead AS dead, e.dead_precision AS dead_precision, e.injured AS injured, e.missing AS missing, e.as_of AS as_of,
  e.report_count AS reports, s.text AS evidence, e.id AS id
