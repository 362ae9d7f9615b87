// Which events do both papers and news tell of?
// $limit (count, default 8) Most rows
// include counted-events
WITH e, own WHERE own.paper_count > 0 AND own.report_count > 0
// include event-cells
ORDER BY papers DESC, reports DESC, id LIMIT $limit
