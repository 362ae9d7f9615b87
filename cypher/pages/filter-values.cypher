// Which hazards, places or method families are there to filter by? The filter is chosen by giving it any value.
// $hazard (text) Hazards
// $place (text) Places
// $family (text) Method families
MATCH (h:Hazard) RETURN collect(h.id) AS known  // if $hazard
MATCH (p:Place) RETURN collect(p.id) AS known  // if $place
MATCH (m:Method) WHERE m.family IS NOT NULL RETURN collect(DISTINCT m.family) AS known  // if $family
