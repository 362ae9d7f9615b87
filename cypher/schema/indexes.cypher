// For both stores. Neo4j refuses an indexed value over about 8 kB, so nothing that a document words freely is here.
CREATE INDEX hazardgraph_paper_year IF NOT EXISTS FOR (n:Paper) ON (n.year);
CREATE INDEX hazardgraph_report_date IF NOT EXISTS FOR (n:Report) ON (n.date);
CREATE INDEX hazardgraph_event_date IF NOT EXISTS FOR (n:Event) ON (n.date);
CREATE INDEX hazardgraph_event_dead IF NOT EXISTS FOR (n:Event) ON (n.dead);
