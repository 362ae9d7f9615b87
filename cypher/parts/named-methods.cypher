// Each chosen `paper`, with its `uses` and `quotes`, once for the `id` of each method among them.
// include papers
WITH p.id AS paper, p.uses AS uses, p.quotes AS quotes
UNWIND uses + [id IN quotes WHERE NOT id IN uses] AS id
