// A Neo4j database may hold the user's own nodes, even with our labels and ids. Ours repeat their id in `_kg`, and only
// that is constrained.
CREATE CONSTRAINT hazardgraph_paper_key IF NOT EXISTS FOR (n:Paper) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_report_key IF NOT EXISTS FOR (n:Report) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_sentence_key IF NOT EXISTS FOR (n:Sentence) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_action_key IF NOT EXISTS FOR (n:Action) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_method_key IF NOT EXISTS FOR (n:Method) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_event_key IF NOT EXISTS FOR (n:Event) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_place_key IF NOT EXISTS FOR (n:Place) REQUIRE n._kg IS UNIQUE;
CREATE CONSTRAINT hazardgraph_hazard_key IF NOT EXISTS FOR (n:Hazard) REQUIRE n._kg IS UNIQUE;

CREATE INDEX hazardgraph_paper_id IF NOT EXISTS FOR (n:Paper) ON (n.id);
CREATE INDEX hazardgraph_report_id IF NOT EXISTS FOR (n:Report) ON (n.id);
CREATE INDEX hazardgraph_sentence_id IF NOT EXISTS FOR (n:Sentence) ON (n.id);
CREATE INDEX hazardgraph_action_id IF NOT EXISTS FOR (n:Action) ON (n.id);
CREATE INDEX hazardgraph_method_id IF NOT EXISTS FOR (n:Method) ON (n.id);
CREATE INDEX hazardgraph_event_id IF NOT EXISTS FOR (n:Event) ON (n.id);
CREATE INDEX hazardgraph_place_id IF NOT EXISTS FOR (n:Place) ON (n.id);
CREATE INDEX hazardgraph_hazard_id IF NOT EXISTS FOR (n:Hazard) ON (n.id);
CREATE INDEX hazardgraph_withdrawn_key IF NOT EXISTS FOR (n:Withdrawn) ON (n._kg);
