// Which events do papers study most, and how many reports tell of each?
// $limit (count, default 25) Most rows
// include events
WITH e WHERE e.paper_count > 0
WITH e ORDER BY e.paper_count DESC, e.id LIMIT $limit
MATCH (e)<-[t:STUDIES]-(:Paper)
WITH e, count(*) AS papers, min(t.evidence[0]) AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN e.date AS date, e.name AS event, e.name_zh AS name_zh, papers, e.report_count AS reports, s.text AS evidence,
  e.id AS id
ORDER BY papers DESC, id
