// What happened, where and with what toll?
// $order (text, default latest) latest, deadliest, reported or studied
// $skip (integer, default 0) Rows to leave out
// $limit (count, required) Most rows
// include counted-events
WITH e, own, e.id AS id, CASE $order
  WHEN 'latest' THEN coalesce(e.date, e.first_reported, '')
  WHEN 'deadliest' THEN coalesce(own.dead, 0)
  WHEN 'reported' THEN own.report_count
  ELSE own.paper_count END AS weight
ORDER BY weight DESC, id DESC SKIP $skip LIMIT $limit
// include event-cells
