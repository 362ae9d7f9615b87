// What share of each year's sentences use or quote a method? Abstracts seldom quote, so they are counted apart.
// include papers
WITH p.year AS year, p.text_level AS text_level, count(*) AS papers, sum(p.sentence_count) AS sentences,
  sum(p.usage_count) AS usage, sum(p.quotation_count) AS quotation
RETURN year, text_level, papers, sentences,
  CASE WHEN sentences > 0 THEN round(1000.0 * usage / sentences) / 10 END AS usage_percent,
  CASE WHEN sentences > 0 THEN round(1000.0 * quotation / sentences) / 10 END AS quotation_percent
ORDER BY year, text_level
