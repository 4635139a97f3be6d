"""The Japanese phrases of exam papers: their words, their patterns and their meanings."""
