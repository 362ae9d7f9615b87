// In which countries are the papers' study areas?
// include papers
MATCH (p)-[a:STUDY_AREA]->(:Place)-[:PART_OF*0..3]->(c:Place {level: 'country'})
WITH c, count(DISTINCT p) AS papers, min(a.evidence[0]) AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN c.name_en AS country, c.name AS name_zh, papers, s.text AS evidence, c.id AS id
ORDER BY papers DESC, id
