// Beside each event `e`, its toll and counts as `own`. $shares has those that differ within the collection.
WITH e, coalesce($shares[e.id], e) AS own  // if $collection
WITH e, e AS own  // unless $collection
