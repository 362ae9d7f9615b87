// For each `id` of a Method, how many of the chosen `papers` use or quote it, and how many have `used` it.
// include papers
WITH p.id AS paper, p.uses AS uses, p.quotes AS quotes
UNWIND uses + [id IN quotes WHERE NOT id IN uses] AS id
WITH id, count(*) AS papers, count(CASE WHEN id IN uses THEN 1 END) AS used,
  min(CASE WHEN id IN uses THEN paper END) AS user, min(CASE WHEN id IN quotes THEN paper END) AS quoter
