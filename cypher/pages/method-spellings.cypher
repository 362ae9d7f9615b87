// In which words is a method named, and how often?
// $method (text, required) The method's id
MATCH (:Method {id: $method})<-[r:MENTIONS]-(s:Sentence)
RETURN substring(s.text, r.start, r.end - r.start) AS spelling, count(*) AS times
ORDER BY times DESC, spelling
