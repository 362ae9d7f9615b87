// What is a node joined to? The weightiest of each kind come first.
// $limit (count, required) Most neighbours of each kind
// include links
WITH n, r, m ORDER BY coalesce(r.count, m.report_count, m.year, 0) DESC, m.id
WITH type(r) AS type, labels(m)[0] AS label, startNode(r) = n AS outward, count(*) AS total, collect([r, m])[..$limit] AS pairs
RETURN type, label, outward, total,
  [pair IN pairs | {id: pair[1].id, properties: properties(pair[0]),
    name: coalesce(pair[1].name_en, pair[1].name, pair[1].title, pair[1].trigger, pair[1].text)}] AS members
ORDER BY total, type, label, outward
