// How does paper-method-table begin? Choosing the papers first spares a large graph the sorting of all the others.
// $limit (count, required) Most papers
// include papers
WITH p, p.year AS year, p.id AS id ORDER BY year, id LIMIT $limit
// include paper-methods
RETURN p.title AS paper, year, m.name AS method, relation, s.text AS evidence, p.authors AS authors,
  p.journal AS journal, p.doi AS doi
