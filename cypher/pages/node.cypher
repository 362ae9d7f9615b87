// What are a node's properties?
// include node
RETURN properties(n) AS node
