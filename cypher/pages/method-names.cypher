// What is every method called, and how many papers name it?
MATCH (m:Method)
// include in-collection
RETURN m.id AS id, m.name AS name, m.family AS family, COUNT { (m)<-[:USES|QUOTES]-() } AS papers
