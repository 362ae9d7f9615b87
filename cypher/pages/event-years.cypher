// How many events were there each year?
// include counted-events
RETURN left(coalesce(e.date, e.first_reported), 4) AS year, count(*) AS events
