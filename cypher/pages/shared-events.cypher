// Which events does a collection share with other documents, and how many of their reports and papers does it hold?
// $collection (text, required) The collection
MATCH (e:Event) WHERE $collection IN e.collections AND e.report_count + e.paper_count > 1
MATCH (e)<-[t:REPORTS|STUDIES]-(d) WHERE $collection IN d.collections
WITH e, count(*) AS documents, count(CASE type(t) WHEN 'REPORTS' THEN 1 END) AS reports,
  count(coalesce(t.dead, t.injured, t.missing)) AS tolls
WHERE documents < e.report_count + e.paper_count
RETURN e.id AS id, reports, documents - reports AS papers, tolls > 0 OR e.corrected IS NOT NULL AS has_toll,
  e.corrected AS corrected
