// The pairs of methods `a` and `m` that most `papers` use together, with a paper `source` and its sentence `s` on `m`.
// include papers
// include pairs-with-method  // if $method
// include all-pairs  // unless $method
WITH first, id, count(*) AS papers, min(paper) AS example ORDER BY papers DESC, first, id LIMIT $limit
MATCH (a:Method {id: first})
// include citation
