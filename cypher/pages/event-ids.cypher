// Which events are there?
// include events
RETURN collect(e.id) AS ids
