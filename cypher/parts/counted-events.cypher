// Yields each chosen event once, as `e`, with its figures within the collection as `own`.
// $least_dead (integer) Only events with at least this many dead
// include events
// In Neo4j, the user's own nodes may have this label too, and they have none of our figures.
WITH e WHERE e.report_count IS NOT NULL
// include own-figures
WITH e, own WHERE own.dead >= $least_dead  // if $least_dead
