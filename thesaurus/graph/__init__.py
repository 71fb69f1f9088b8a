"""The thesaurus as a graph: records of concepts, the networkx view, checks and edits."""
