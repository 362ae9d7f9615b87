// Which nodes of one label have all of $terms in their names? The label is chosen by giving its parameter any value.
// $paper (text) Search papers
// $report (text) Search reports
// $method (text) Search methods
// $event (text) Search events
// $place (text) Search places
// $hazard (text) Search hazards
// $limit (count, required) Most rows
MATCH (m:Paper) WITH m, coalesce(m.title, '') + ' ' + coalesce(m.doi, '') + ' ' + coalesce(m.ref, '') AS words  // if $paper
MATCH (m:Report) WITH m, coalesce(m.title, '') + ' ' + coalesce(m.date, '') + ' ' + coalesce(m.ref, '') AS words  // if $report
MATCH (m:Method) WITH m, reduce(names = m.name, alias IN coalesce(m.aliases, []) | names + ' ' + alias) AS words  // if $method
MATCH (m:Event) WITH m, m.name + ' ' + m.name_zh + ' ' + coalesce(m.date, '') AS words  // if $event
MATCH (m:Place) WITH m, m.name_en + ' ' + m.name AS words  // if $place
MATCH (m:Hazard) WITH m, m.name + ' ' + m.name_zh AS words  // if $hazard
WITH m, toLower(words) AS words
WHERE all(term IN $terms WHERE words CONTAINS term)
// include in-collection
WITH m, COUNT { (m)<-[:USES|QUOTES]-() } AS documents  // if $method
WITH m, m.report_count + m.paper_count AS documents  // if $event
WITH m, 0 AS documents  // unless $method $event
RETURN m.id AS id, coalesce(m.name_en, m.name, m.title) AS name, documents, m.family AS family,
  coalesce(m.name_zh, CASE WHEN m.name_en IS NOT NULL THEN m.name END) AS name_zh, coalesce(m.date, toString(m.year)) AS date
ORDER BY documents DESC, size(name), id LIMIT $limit
