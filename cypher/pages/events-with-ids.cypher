// What are the events with the ids in $ids?
// $collection (text) The collection whose figures $shares has
UNWIND $ids AS id
MATCH (e:Event {id: id})
// include own-figures
// include event-cells
