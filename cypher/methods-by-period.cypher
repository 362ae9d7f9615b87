// Which methods led in each five-year period?
// $years (count, default 5) The length of a period
// $kind (text) Only method, or only data
// $family (text) Only methods of this family
// $limit (count, default 10) Most methods for each period
// include papers
WITH p.id AS paper, p.year - p.year % $years AS start, p.uses AS uses
// The empty id counts all of a period's papers.
UNWIND [''] + uses AS id
WITH start, id, count(*) AS used, min(paper) AS example
OPTIONAL MATCH (m:Method {id: id})  // if $kind $family
WITH start, id, used, example, m.kind AS kind, m.family AS family  // if $kind $family
WHERE id = '' OR (($kind IS NULL OR kind = $kind) AND ($family IS NULL OR family = $family))  // if $kind $family
WITH start, max(used) AS papers, collect([id, used, example]) AS rows
CALL (rows) {
  UNWIND rows AS row
  // Without this, the embedded store would count the whole list's memory for each row that it sorts.
  WITH row
  RETURN row[0] AS id, row[1] AS used, row[2] AS example ORDER BY used DESC, id SKIP 1 LIMIT $limit
}
WITH start, papers, id, used, example
// include citation
RETURN toString(start) + '-' + toString(start + $years - 1) AS period, m.name AS method, used, papers,
  round(1000.0 * used / papers) / 10 AS percent, s.text AS evidence, id,
  m.kind AS kind, m.family AS family, source.title AS paper, source.doi AS doi
ORDER BY period, used DESC, id
