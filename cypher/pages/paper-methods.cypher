// Which methods does a paper use, and which does it only quote?
// $paper (text, required) The paper's id
MATCH (:Paper {id: $paper})-[r:USES|QUOTES]->(m:Method)
WITH m, min(CASE type(r) WHEN 'USES' THEN r.evidence[0] END) AS use, min(r.evidence[0]) AS mention
RETURN m.id AS id, m.name AS name, use IS NOT NULL AS used, coalesce(use, mention) AS sentence ORDER BY id
