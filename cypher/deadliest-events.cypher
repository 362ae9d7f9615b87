// Which events killed the most people?
// $limit (count, default 25) Most rows
// include events
WITH e WHERE e.dead > 0
WITH e, e AS own ORDER BY e.dead DESC, e.id LIMIT $limit
// include event-rows
ORDER BY dead DESC, id
