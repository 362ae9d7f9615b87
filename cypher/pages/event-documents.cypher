// Which reports and papers tell of an event, and what does each say?
// $event (text, required) The event's id
MATCH (:Event {id: $event})<-[t:REPORTS|STUDIES]-(m)
// include in-collection
RETURN labels(m)[0] AS label, m.id AS id, m.title AS title, m.outlet AS outlet,
  coalesce(m.date, toString(m.year)) AS published, properties(t) AS says
ORDER BY coalesce(published, '9999'), coalesce(says.dead, -1), id
