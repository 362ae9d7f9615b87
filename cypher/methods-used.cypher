// Which methods do papers use most?
// $kind (text) Only method, or only data
// $family (text) Only methods of this family
// $limit (count, default 25) Most rows
// include papers
UNWIND p.uses AS id
WITH id, count(*) AS papers, min(p.id) AS example
// include of-kind  // if $kind $family
WITH id, papers, example ORDER BY papers DESC, id LIMIT $limit
// include citation
RETURN m.name AS method, m.kind AS kind, m.family AS family, papers, s.text AS evidence, source.title AS paper, id
ORDER BY papers DESC, id
