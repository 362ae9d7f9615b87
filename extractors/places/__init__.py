"""The gazetteer that reports, papers and the graph share."""
