// Keeps the rows whose `m` is a document of the collection or is told of by one. Places and hazards belong to all.
// $collection (text) Only what this collection holds
WITH * WHERE NOT (m:Paper OR m:Report OR m:Event OR m:Method) OR $collection IN m.collections  // if $collection
  OR m:Method AND EXISTS { MATCH (m)<-[:USES|QUOTES]-(d) WHERE $collection IN d.collections }  // if $collection
