// For a review: every paper with each method that it uses or quotes. A paper with none keeps a row.
// include papers
WITH p, p.year AS year, p.id AS id ORDER BY year, id
// include paper-methods
RETURN p.title AS paper, p.authors AS authors, year, p.journal AS journal, p.doi AS doi, p.ref AS ref,
  p.text_level AS text_level, m.name AS method, m.kind AS kind, m.family AS family, relation, s.text AS evidence, id
