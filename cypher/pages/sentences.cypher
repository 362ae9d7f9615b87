// What do the sentences with the ids in $ids say, and where?
UNWIND $ids AS id
MATCH (s:Sentence {id: id})
MATCH (s)<-[:HAS_SENTENCE]-(d)
OPTIONAL MATCH (s)-[r:MENTIONS]->(m:Method)
RETURN s.id AS id, s.text AS text, s.position AS position, s.section AS section, d.id AS document, d.title AS title,
  coalesce(d.date, toString(d.year)) AS published,
  collect(CASE WHEN m IS NOT NULL THEN [r.start, r.end, m.id, r.relation] END) AS mentions
