// Yields each chosen event once, as `e`, with its figures within the collection as `own`.
// $least_dead (integer) Only events with at least this many dead
// include events
// include own-figures
WITH e, own WHERE own.dead >= $least_dead  // if $least_dead
