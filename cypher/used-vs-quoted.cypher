// Which methods do papers use, and which do they only cite?
// $limit (count, default 25) Most rows
// include named-methods
WITH id, count(*) AS papers, count(CASE WHEN id IN uses THEN 1 END) AS used,
  min(CASE WHEN id IN uses THEN paper END) AS user, min(CASE WHEN id IN quotes THEN paper END) AS quoter
ORDER BY papers DESC, id LIMIT $limit
// The embedded store scans every node of a label for a null id, but not for an empty one.
WITH id, papers, used, coalesce(user, '') AS user, coalesce(quoter, '') AS quoter
MATCH (m:Method {id: id})
OPTIONAL MATCH (:Paper {id: user})-[use:USES]->(m)
OPTIONAL MATCH (:Paper {id: quoter})-[quotation:QUOTES]->(m)
WITH m, papers, used, coalesce(use.evidence[0], '') AS use_id, coalesce(quotation.evidence[0], '') AS quotation_id
OPTIONAL MATCH (u:Sentence {id: use_id})
OPTIONAL MATCH (q:Sentence {id: quotation_id})
RETURN m.name AS method, papers, used, papers - used AS only_quoted, u.text AS usage, q.text AS quotation, m.id AS id
ORDER BY papers DESC, id
