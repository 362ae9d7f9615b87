// How many papers lack what the year and place filters go by?
// include papers
RETURN count(*) - count(p.year) AS undated, count(CASE WHEN NOT EXISTS { MATCH (p)-[:STUDY_AREA]->() } THEN 1 END) AS unplaced
