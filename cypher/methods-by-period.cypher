// Which methods led in each five-year period?
// $years (count, default 5) The length of a period
// $limit (count, default 10) Most methods for each period
CALL () {
  // include papers
  RETURN p.year - p.year % $years AS start, null AS m, count(*) AS used, null AS sentence
  UNION ALL
  // include papers
  WITH p, p.year - p.year % $years AS start
  MATCH (p)-[u:USES]->(m:Method)
  RETURN start, m, count(*) AS used, min(u.evidence[0]) AS sentence
}
// The row without a method counts all of a period's papers, and so holds the greatest count.
WITH start, m.id AS id, used, sentence ORDER BY used DESC, id
WITH start, max(used) AS papers, collect(CASE WHEN id IS NOT NULL THEN [id, used, sentence] END) AS ranked
WITH start, papers, ranked[..$limit] AS leaders
UNWIND leaders AS leader
WITH start, papers, leader[0] AS id, leader[1] AS used, leader[2] AS sentence
MATCH (m:Method {id: id})
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN toString(start) + '-' + toString(start + $years - 1) AS period, m.name AS method, used, papers,
  round(1000.0 * used / papers) / 10 AS percent, s.text AS evidence, m.id AS id
ORDER BY period, used DESC, id
