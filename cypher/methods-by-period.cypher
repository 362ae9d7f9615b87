// Which methods led in each five-year period?
// $years (count, default 5) The length of a period
// $limit (count, default 10) Most methods for each period
// include papers
WITH p.year - p.year % $years AS start, collect(p) AS members
WITH start, members, size(members) AS papers
CALL (members) {
  UNWIND members AS p
  MATCH (p)-[u:USES]->(m:Method)
  RETURN m, count(*) AS used, min(u.evidence[0]) AS sentence ORDER BY used DESC, m.id LIMIT $limit
}
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN toString(start) + '-' + toString(start + $years - 1) AS period, m.name AS method, used, papers,
  round(1000.0 * used / papers) / 10 AS percent, s.text AS evidence, m.id AS id
ORDER BY period, used DESC, id
