// What share of each year's papers uses a method?
// $method (method, required) The method
CALL () {
  // include papers
  RETURN p.year AS year, count(*) AS papers, 0 AS used, null AS sentence
  UNION ALL
  MATCH (:Method {id: $method})<-[:USES]-(p:Paper)  // unless $place $hazard
  // include papers
  WITH p WHERE $method IN p.uses
  MATCH (p)-[u:USES]->(:Method {id: $method})
  RETURN p.year AS year, 0 AS papers, count(*) AS used, min(u.evidence[0]) AS sentence
}
WITH year, sum(papers) AS papers, sum(used) AS used, min(sentence) AS first
// The embedded store scans every sentence for a null id, but not for an empty one.
WITH year, papers, used, coalesce(first, '') AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN year, papers, used, round(1000.0 * used / papers) / 10 AS percent, s.text AS evidence
ORDER BY year
