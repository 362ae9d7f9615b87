// How many events of each hazard struck each set of places? In one cell, which is sent far quicker than as many rows.
// include counted-events
WITH e.places AS places, e.hazard AS hazard, count(*) AS events
RETURN collect([places, hazard, events]) AS spread
