// The sentence with the id `sentence`, as `s`, and the paper that holds it, as `source`.
OPTIONAL MATCH (s:Sentence {id: sentence})<-[:HAS_SENTENCE]-(source:Paper)
