// How many papers use each of the leading methods, and how many only quote it?
// $family (text) Only methods of this family
// $kind (text) Only method, or only data
// $order (text, default used) used, quoted, or named for both together
// $limit (count, required) Most rows
// include named-methods
WITH id, count(*) AS papers, count(CASE WHEN id IN uses THEN 1 END) AS used
// include of-kind  // if $kind $family
WITH id, papers, used, CASE $order WHEN 'used' THEN used WHEN 'quoted' THEN papers - used ELSE papers END AS weight
ORDER BY weight DESC, papers DESC, id LIMIT $limit
MATCH (m:Method {id: id})
RETURN id, m.name AS name, m.family AS family, papers, used, papers - used AS quoted
