// What happened, where and with what toll? As events, with the figures within the collection.
// include counted-events
// include event-rows
ORDER BY coalesce(date, first_reported, '') DESC, id
