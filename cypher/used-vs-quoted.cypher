// Which methods do papers use, and which do they only cite?
// $limit (count, default 25) Most rows
// include papers
MATCH (p)-[r:USES|QUOTES]->(m:Method)
WITH m, count(DISTINCT p) AS papers, sum(CASE type(r) WHEN 'USES' THEN 1 ELSE 0 END) AS used,
  min(CASE type(r) WHEN 'USES' THEN r.evidence[0] END) AS use,
  min(CASE type(r) WHEN 'QUOTES' THEN r.evidence[0] END) AS quotation
ORDER BY papers DESC, m.id LIMIT $limit
// The embedded store scans every sentence for a null id, but not for an empty one.
WITH *, coalesce(use, '') AS use_id, coalesce(quotation, '') AS quotation_id
OPTIONAL MATCH (u:Sentence {id: use_id})
OPTIONAL MATCH (q:Sentence {id: quotation_id})
RETURN m.name AS method, papers, used, papers - used AS only_quoted, u.text AS usage, q.text AS quotation, m.id AS id
ORDER BY papers DESC, id
