// Yields, as `n`, the node whose id is given under the name of its label.
// $paper (text) The id of a Paper
// $report (text) The id of a Report
// $sentence (text) The id of a Sentence
// $action (text) The id of an Action
// $method (text) The id of a Method
// $event (text) The id of an Event
// $place (text) The id of a Place
// $hazard (text) The id of a Hazard
MATCH (n:Paper {id: $paper})  // if $paper
MATCH (n:Report {id: $report})  // if $report
MATCH (n:Sentence {id: $sentence})  // if $sentence
MATCH (n:Action {id: $action})  // if $action
MATCH (n:Method {id: $method})  // if $method
MATCH (n:Event {id: $event})  // if $event
MATCH (n:Place {id: $place})  // if $place
MATCH (n:Hazard {id: $hazard})  // if $hazard
