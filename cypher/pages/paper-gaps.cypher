// How many papers lack what the year and place filters go by?
// include papers
RETURN count(*) - count(p.year) AS undated, count(CASE WHEN size(p.countries) = 0 THEN 1 END) AS unplaced
