// What is a node joined to? The weightiest of each kind come first.
// $limit (count, required) Most neighbours of each kind
// include links
WITH type(r) AS type, labels(m)[0] AS label, startNode(r) = n AS outward, collect([r, m]) AS pairs
CALL (pairs) {
  UNWIND pairs AS pair
  WITH pair[0] AS r, pair[1] AS m
  WITH r, m, coalesce(r.count, m.report_count, m.year, 0) AS weight, m.id AS id ORDER BY weight DESC, id LIMIT $limit
  RETURN collect({id: id, properties: properties(r), name: coalesce(m.name_en, m.name, m.title, m.trigger, m.text)})
    AS members
}
RETURN type, label, outward, size(pairs) AS total, members
ORDER BY total, type, label, outward
