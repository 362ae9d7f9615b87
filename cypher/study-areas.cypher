// In which countries are the papers' study areas?
// include papers
UNWIND p.countries AS id
WITH id, count(*) AS papers, min(p.id) AS example
MATCH (:Paper {id: example})-[a:STUDY_AREA]->(:Place)-[:PART_OF*0..3]->(c:Place) WHERE c.id = id
WITH c, papers, min(a.evidence[0]) AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN c.name_en AS country, c.name AS name_zh, papers, s.text AS evidence, c.id AS id
ORDER BY papers DESC, id
