// Which events does a document tell of?
// include node
MATCH (n)-[:REPORTS|STUDIES]->(e:Event)
RETURN e.id AS id, e.name AS name ORDER BY id
