// Which nodes have this in their name or title, in either language?
// $text (text, required) A piece of a name or title
// $limit (count, default 10) Most rows for each label
MATCH (n:Hazard) WHERE n.name CONTAINS toLower($text) OR n.name_zh CONTAINS $text
WITH n ORDER BY size(n.name), n.id LIMIT $limit
RETURN 'Hazard' AS label, n.name AS name, n.name_zh AS detail, n.id AS id
UNION ALL
MATCH (n:Place) WHERE toLower(n.name_en) CONTAINS toLower($text) OR n.name CONTAINS $text
WITH n ORDER BY size(n.name_en), n.id LIMIT $limit
RETURN 'Place' AS label, n.name_en AS name, n.name AS detail, n.id AS id
UNION ALL
MATCH (n:Method) WHERE toLower(n.name) CONTAINS toLower($text)
    OR any(alias IN n.aliases WHERE toLower(alias) CONTAINS toLower($text))
WITH n ORDER BY size(n.name), n.id LIMIT $limit
RETURN 'Method' AS label, n.name AS name, n.family AS detail, n.id AS id
UNION ALL
MATCH (n:Event) WHERE toLower(n.name) CONTAINS toLower($text) OR n.name_zh CONTAINS $text
WITH n ORDER BY n.report_count DESC, n.id LIMIT $limit
RETURN 'Event' AS label, n.name AS name, n.name_zh AS detail, n.id AS id
UNION ALL
MATCH (n:Paper) WHERE toLower(n.title) CONTAINS toLower($text)
WITH n ORDER BY size(n.title), n.id LIMIT $limit
RETURN 'Paper' AS label, n.title AS name, toString(n.year) AS detail, n.id AS id
UNION ALL
MATCH (n:Report) WHERE toLower(n.title) CONTAINS toLower($text)
WITH n ORDER BY size(n.title), n.id LIMIT $limit
RETURN 'Report' AS label, n.title AS name, n.date AS detail, n.id AS id
