// How many events lack what the date, place and toll filters go by?
// include counted-events
RETURN count(*) - count(coalesce(e.date, e.first_reported)) AS undated, count(*) - count(own.dead) AS untolled,
  count(CASE WHEN size(e.places) = 0 THEN 1 END) AS unplaced
