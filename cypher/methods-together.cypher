// Which methods are used in the same paper?
// $method (method) Only pairs with this method
// $limit (count, default 25) Most rows
// include pairs
RETURN a.name AS method, m.name AS used_with, papers, s.text AS evidence, source.title AS paper, s.id AS sentence
ORDER BY papers DESC, a.id, m.id
