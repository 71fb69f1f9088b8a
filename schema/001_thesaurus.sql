-- The thesaurus. Every statement records its source: an imported thesaurus, or 'editor'.
-- A statement that an editor removed stays, with status 'rejected', so that a new release of
-- its source does not bring it back.

CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    format TEXT NOT NULL
);

CREATE TABLE concepts (
    id TEXT NOT NULL,  -- a stable id or URI; several sources may describe one concept
    source TEXT NOT NULL,
    deprecated INTEGER NOT NULL DEFAULT 0,  -- by any one source is enough
    PRIMARY KEY (id, source)
) WITHOUT ROWID;

CREATE TABLE terms (
    concept TEXT NOT NULL,
    lang TEXT NOT NULL,  -- the primary language: 'en' for en-GB
    label TEXT NOT NULL,  -- as entered
    source TEXT NOT NULL,
    key TEXT NOT NULL,  -- normalised, for matching
    preferred INTEGER NOT NULL DEFAULT 0,  -- the editor's choice outranks a source's
    reading TEXT NOT NULL DEFAULT '',
    status TEXT NOT NULL DEFAULT 'imported',  -- imported, accepted or rejected
    extra TEXT NOT NULL DEFAULT '',  -- JSON; {"expand": "target" | "never"} limits expansion
    PRIMARY KEY (concept, lang, label, source)
) WITHOUT ROWID;
CREATE INDEX terms_key ON terms (key);

CREATE TABLE categories (
    concept TEXT NOT NULL,
    category TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (concept, category, source)
) WITHOUT ROWID;

CREATE TABLE notes (
    concept TEXT NOT NULL,
    kind TEXT NOT NULL,
    lang TEXT NOT NULL,
    text TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (concept, kind, lang, text, source)
) WITHOUT ROWID;

-- An edge joins two concepts (lang is '', a and b are ids) or two terms (a and b are keys).
-- Mining writes edges between terms, which reach concepts through `terms` when they are read.
-- 'broader' says that b is broader than a. Apart from it and 'analogy', a < b.
CREATE TABLE edges (
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    lang TEXT NOT NULL DEFAULT '',
    type TEXT NOT NULL,  -- broader, related, synonym, antonym, coordinate, similar or analogy
    origin TEXT NOT NULL,  -- a source, a method ('mined:pairs', 'mined:analogies') or 'editor'
    status TEXT NOT NULL,  -- imported, proposed, accepted or rejected
    score REAL NOT NULL DEFAULT 1,  -- the confidence
    a_label TEXT,  -- how the corpus usually writes each term
    b_label TEXT,
    similarity REAL,  -- Lin's
    cluster INTEGER,
    evidence TEXT,  -- JSON
    PRIMARY KEY (a, b, lang, type, origin)
) WITHOUT ROWID;
CREATE INDEX edges_b ON edges (b);
CREATE INDEX edges_mined ON edges (origin, score) WHERE lang != '';

-- An editor's verdict on two terms, a < b. It outlives the edge that prompted it.
CREATE TABLE decisions (
    lang TEXT NOT NULL,
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    verdict TEXT NOT NULL,  -- accepted or rejected
    PRIMARY KEY (lang, a, b)
) WITHOUT ROWID;

-- Words that an editor marked "not a term".
CREATE TABLE non_terms (
    lang TEXT NOT NULL,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (lang, key)
) WITHOUT ROWID;

CREATE VIEW live_terms AS
SELECT * FROM terms
WHERE status != 'rejected'
    AND NOT EXISTS (SELECT 1 FROM concepts WHERE id = terms.concept AND deprecated);

CREATE VIEW concept_edges AS
SELECT a, b, type, origin, status, score FROM edges WHERE lang = '' AND status != 'rejected';

-- Mined edges that await a decision.
CREATE VIEW proposals AS
SELECT * FROM edges
WHERE lang != '' AND status = 'proposed'
    AND NOT EXISTS (SELECT 1 FROM non_terms n WHERE n.lang = edges.lang AND n.key IN (a, b));
