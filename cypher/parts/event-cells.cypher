// What the pages' lists show of each event `e`, with the figures of `own`.
RETURN e.id AS id, e.name AS name, e.name_zh AS name_zh, e.hazard AS hazard, e.places AS places,
  coalesce(e.date, e.first_reported) AS date, e.date IS NOT NULL AS is_dated, own.dead AS dead,
  own.dead_precision AS dead_precision, own.as_of AS as_of, own.report_count AS reports, own.paper_count AS papers
