// Which properties do the nodes of each label have? A sample of each is enough.
CALL () {
  MATCH (n:Paper) RETURN n LIMIT 300
  UNION ALL MATCH (n:Report) RETURN n LIMIT 300
  UNION ALL MATCH (n:Sentence) RETURN n LIMIT 300
  UNION ALL MATCH (n:Action) RETURN n LIMIT 300
  UNION ALL MATCH (n:Method) RETURN n LIMIT 300
  UNION ALL MATCH (n:Event) RETURN n LIMIT 300
  UNION ALL MATCH (n:Place) RETURN n LIMIT 10
  UNION ALL MATCH (n:Hazard) RETURN n LIMIT 10
}
UNWIND keys(n) AS name
RETURN labels(n)[0] AS label, collect(DISTINCT name) AS names
