// How many events lack what the date, place and toll filters go by?
// include events
RETURN count(*) - count(e.date) AS undated, count(*) - count(e.dead) AS untolled,
  count(CASE WHEN NOT EXISTS { MATCH (e)-[:LOCATED_IN]->() } THEN 1 END) AS unplaced
