// The Method with the id `id`, as `m`; the paper with the id `example`, as `source`; and where it first uses it, as `s`.
MATCH (source:Paper {id: example})-[u:USES]->(m:Method) WHERE m.id = id
WITH *, u.evidence[0] AS sentence
OPTIONAL MATCH (s:Sentence {id: sentence})
