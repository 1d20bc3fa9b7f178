"""The ranker of places and changes."""
