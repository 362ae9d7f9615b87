// For each paper `p` in turn, each method `m` by `relation`, with its first sentence `s`; or else one row without.
CALL (p) {
  OPTIONAL MATCH (p)-[r:USES|QUOTES]->(m:Method)
  // The embedded store scans every sentence for a null id, but not for an empty one.
  RETURN m, toLower(type(r)) AS relation, coalesce(r.evidence[0], '') AS sentence ORDER BY m.id, relation DESC
}
OPTIONAL MATCH (s:Sentence {id: sentence})
