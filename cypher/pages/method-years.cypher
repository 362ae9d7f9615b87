// In each year, how many papers use each of the methods with the ids in $ids, and how many only quote it?
UNWIND $ids AS named MATCH (:Method {id: named})<-[:USES|QUOTES]-(p:Paper) WITH DISTINCT p  // unless $place $hazard
// include papers
UNWIND [id IN $ids WHERE id IN p.uses OR id IN p.quotes] AS id
RETURN id, p.year AS year, p.text_level AS text_level, id IN p.uses AS used, count(*) AS papers
