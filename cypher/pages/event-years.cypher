// How many events were there each year?
// include counted-events
RETURN left(e.date, 4) AS year, count(*) AS events
