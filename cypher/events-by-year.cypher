// How many events of each hazard were there each year?
// include events
RETURN left(coalesce(e.date, e.first_reported), 4) AS year, e.hazard AS hazard, count(*) AS events,
  count(e.dead) AS with_toll, CASE WHEN count(e.dead) > 0 THEN sum(e.dead) END AS dead
ORDER BY year, hazard
