// Which nodes of one label have all of $terms in their names? The label is chosen by giving its parameter any value.
// $paper (text) Search papers
// $report (text) Search reports
// $method (text) Search methods
// $event (text) Search events
// $place (text) Search places
// $hazard (text) Search hazards
// $limit (count, required) Most rows
MATCH (m:Paper)  // if $paper
MATCH (m:Report)  // if $report
MATCH (m:Method)  // if $method
MATCH (m:Event)  // if $event
MATCH (m:Place)  // if $place
MATCH (m:Hazard)  // if $hazard
WHERE all(term IN $terms WHERE
  toLower(m.title) CONTAINS term OR m.doi CONTAINS term OR toLower(m.ref) CONTAINS term  // if $paper
  toLower(m.title) CONTAINS term OR m.date CONTAINS term OR toLower(m.ref) CONTAINS term  // if $report
  toLower(m.name) CONTAINS term OR any(alias IN m.aliases WHERE toLower(alias) CONTAINS term)  // if $method
  toLower(m.name) CONTAINS term OR toLower(m.name_zh) CONTAINS term OR m.date CONTAINS term  // if $event
  toLower(m.name_en) CONTAINS term OR m.name CONTAINS term  // if $place
  m.name CONTAINS term OR m.name_zh CONTAINS term  // if $hazard
)
// include in-collection
WITH m, COUNT { (m)<-[:USES|QUOTES]-() } AS documents  // if $method
WITH m, coalesce(m.report_count + m.paper_count, 0) AS documents  // if $event
WITH m, 0 AS documents  // unless $method $event
RETURN m.id AS id, coalesce(m.name_en, m.name, m.title) AS name, documents, m.family AS family,
  coalesce(m.name_zh, CASE WHEN m.name_en IS NOT NULL THEN m.name END) AS name_zh, coalesce(m.date, toString(m.year)) AS date
ORDER BY documents DESC, size(name), id LIMIT $limit
