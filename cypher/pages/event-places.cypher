// Where did an event happen?
// $event (text, required) The event's id
MATCH (:Event {id: $event})-[:LOCATED_IN]->(place:Place)
RETURN place.id AS id ORDER BY id
