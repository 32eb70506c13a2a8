"""One reader for each format. A reader takes a Source, and hands what it finds to a Collector."""
