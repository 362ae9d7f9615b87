// How many papers use each of the leading methods, and how many only quote it?
// $family (text) Only methods of this family
// $kind (text) Only method, or only data
// $order (text, default used) used, quoted, or named for both together
// $limit (count, required) Most rows
// include method-counts
// include of-kind  // if $kind $family
WITH id, papers, used ORDER BY CASE $order WHEN 'used' THEN used WHEN 'quoted' THEN papers - used ELSE papers END DESC,
  papers DESC, id LIMIT $limit
MATCH (m:Method {id: id})
RETURN id, m.name AS name, m.family AS family, papers, used, papers - used AS quoted
