// What happened, where and with what toll? Latest first.
// $limit (count, default 100) Most rows
// include events
WITH e, e AS own ORDER BY coalesce(e.date, e.first_reported, '') DESC, e.id LIMIT $limit
// include event-rows
ORDER BY coalesce(date, first_reported, '') DESC, id
