// One row for each event `e`, with its places, the figures of `own` and the sentence behind its toll.
OPTIONAL MATCH (e)-[:LOCATED_IN]->(place:Place)
WITH e, own, place ORDER BY place.id
// The embedded store scans every sentence for a null id, but not for an empty one.
WITH e, own, collect(place.name) AS places, coalesce(own.evidence[0], '') AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN e.date AS date, e.name AS event, e.name_zh AS name_zh, e.hazard AS hazard, places, e.magnitude AS magnitude,
  own.dead AS dead, own.dead_precision AS dead_precision, own.injured AS injured, own.missing AS missing,
  own.as_of AS as_of, own.report_count AS reports, s.text AS evidence, e.id AS id,
  e.first_reported AS first_reported
