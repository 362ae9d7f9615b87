// Each `paper` among `p` with the ids `first` and `id` of two methods that it uses, but for pairs too rare to be listed.
// No pair has more papers than either of its methods (Agrawal and Srikant 1994). So the pairs among the leading methods
// set a bar, and the methods below it, which are nearly all, are never paired.
WITH p.id AS paper, p.uses AS uses WHERE size(uses) > 1
UNWIND uses AS id
WITH id, collect(paper) AS users
WITH size(users) AS number, collect([id, users]) AS tied ORDER BY number DESC
WITH collect([number, tied]) AS ranks
CALL (ranks) {
  UNWIND ranks AS rank
  UNWIND rank[1] AS method
  WITH method LIMIT 25 + $limit / 4
  UNWIND method[1] AS paper
  WITH paper, collect(method[0]) AS ids
  UNWIND ids AS first
  UNWIND [id IN ids WHERE id > first] AS id
  WITH first, id, count(*) AS papers ORDER BY papers DESC
  RETURN coalesce(collect(papers)[$limit - 1], 1) AS bar
}
UNWIND [rank IN ranks WHERE rank[0] >= bar] AS rank
UNWIND rank[1] AS method
UNWIND method[1] AS paper
WITH paper, collect(method[0]) AS ids
UNWIND ids AS first
UNWIND [id IN ids WHERE id > first] AS id
