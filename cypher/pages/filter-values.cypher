// Which hazards, places and method families are there to filter by?
MATCH (h:Hazard) RETURN 'hazard' AS filter, h.id AS value
UNION
MATCH (p:Place) RETURN 'place' AS filter, p.id AS value
UNION
MATCH (m:Method) WHERE m.family IS NOT NULL RETURN 'family' AS filter, m.family AS value
