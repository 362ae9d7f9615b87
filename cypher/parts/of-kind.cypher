// Keeps the rows whose `id` is that of a Method of this kind and family.
MATCH (m:Method {id: id}) WHERE ($kind IS NULL OR m.kind = $kind) AND ($family IS NULL OR m.family = $family)
