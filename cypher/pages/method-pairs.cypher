// Which methods are used in the same paper? As methods-together, with the ids that the pages link by.
// $method (text) Only pairs with the method of this id
// $limit (count, default 20) Most rows
// include pairs
RETURN a.id AS id, a.name AS name, m.id AS other, m.name AS other_name, papers, sentence
ORDER BY papers DESC, id, other
