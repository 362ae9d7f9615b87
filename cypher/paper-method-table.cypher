// For a review: every paper with each method that it uses or quotes. A paper with none keeps a row.
// include papers
OPTIONAL MATCH (p)-[r:USES|QUOTES]->(m:Method)
// The embedded store scans every sentence for a null id, but not for an empty one.
WITH p, m, r, coalesce(r.evidence[0], '') AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
RETURN p.title AS paper, p.authors AS authors, p.year AS year, p.journal AS journal, p.doi AS doi, p.ref AS ref,
  p.text_level AS text_level, m.name AS method, m.kind AS kind, m.family AS family, toLower(type(r)) AS relation,
  s.text AS evidence, p.id AS id
ORDER BY year, id, m.id, relation DESC
