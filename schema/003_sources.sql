-- What a SKOS source says that the thesaurus does not model. A SKOS export writes it back.
CREATE TABLE statements (
    source TEXT NOT NULL REFERENCES sources (name),
    subject TEXT NOT NULL,  -- each of the three as N-Triples spells it
    predicate TEXT NOT NULL,
    object TEXT NOT NULL
);
