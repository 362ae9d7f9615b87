// Which documents are the latest?
// $limit (count, default 10) Most papers, and most reports
// include papers
WITH p ORDER BY coalesce(p.year, 0) DESC, p.id LIMIT $limit
RETURN 'Paper' AS label, p.id AS id, p.title AS name, toString(p.year) AS date
UNION ALL
MATCH (r:Report)
WHERE $collection IN r.collections  // if $collection
WITH r ORDER BY coalesce(r.date, '') DESC, r.id LIMIT $limit
RETURN 'Report' AS label, r.id AS id, r.title AS name, r.date AS date
