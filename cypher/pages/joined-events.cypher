// Which events do both papers and news tell of?
// $limit (count, default 8) Most rows
// include events
WITH e WHERE e.report_count > 0
MATCH (e)<-[:STUDIES]-(:Paper)
RETURN e.id AS id, e.name AS name, e.name_zh AS name_zh, e.report_count AS reports, count(*) AS papers
ORDER BY papers DESC, reports DESC, id LIMIT $limit
