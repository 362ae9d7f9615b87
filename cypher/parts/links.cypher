// Yields each relationship `r` of a node `n`, with its other end `m`. A method's sentences are left to its papers.
// include node
MATCH (n)-[r:USES|QUOTES]-(m)  // if $method
MATCH (n)-[r]-(m)  // unless $method
// include in-collection
