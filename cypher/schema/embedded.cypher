// The embedded store holds only our nodes, so `id` itself is their key.
CREATE CONSTRAINT hazardgraph_paper_key IF NOT EXISTS FOR (n:Paper) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_report_key IF NOT EXISTS FOR (n:Report) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_sentence_key IF NOT EXISTS FOR (n:Sentence) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_action_key IF NOT EXISTS FOR (n:Action) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_method_key IF NOT EXISTS FOR (n:Method) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_event_key IF NOT EXISTS FOR (n:Event) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_place_key IF NOT EXISTS FOR (n:Place) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT hazardgraph_hazard_key IF NOT EXISTS FOR (n:Hazard) REQUIRE n.id IS UNIQUE;
