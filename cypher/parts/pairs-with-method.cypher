// For each `paper` among `p` that uses $method, that as `first` with the `id` of each other method.
WITH p WHERE $method IN p.uses
UNWIND p.uses AS id
WITH p.id AS paper, $method AS first, id WHERE id <> first
