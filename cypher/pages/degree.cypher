// How many relationships could `neighbours` show of a node?
// include links
RETURN count(*) AS total
