-- Format version 1. A released migration never changes: add the next numbered file.

-- Thesaurus ---------------------------------------------------------------------------------------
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

-- Unmodelled statements ---------------------------------------------------------------------------
-- What a SKOS source says that the thesaurus does not model. A SKOS export writes it back.
CREATE TABLE statements (
    source TEXT NOT NULL REFERENCES sources (name),
    subject TEXT NOT NULL,  -- each of the three as N-Triples spells it
    predicate TEXT NOT NULL,
    object TEXT NOT NULL
);

-- History -----------------------------------------------------------------------------------------
-- What the editor did, and how to take it back.

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,  -- ISO 8601, in UTC
    summary TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);

-- Each row of the thesaurus that a change touched.
CREATE TABLE change_rows (
    change INTEGER NOT NULL REFERENCES changes (id),
    table_name TEXT NOT NULL,
    key TEXT NOT NULL,  -- JSON array: the row's primary key
    old TEXT,  -- JSON object, or NULL if the change made the row
    new TEXT,  -- JSON object, or NULL if the change deleted it
    PRIMARY KEY (change, table_name, key)
);
CREATE INDEX change_rows_key ON change_rows (key, change);

-- What accepting a pair of terms (as in `decisions`) added, so that rejecting it can take it out:
-- the editor's edge from `concept` to `target`, or the term of `concept` labelled `target`.
CREATE TABLE effects (
    lang TEXT NOT NULL,
    a TEXT NOT NULL,
    b TEXT NOT NULL,
    concept TEXT NOT NULL,
    type TEXT NOT NULL,  -- the edge's type, or 'term'
    target TEXT NOT NULL,
    PRIMARY KEY (lang, a, b)
) WITHOUT ROWID;
CREATE INDEX effects_concept ON effects (concept, target);
CREATE INDEX effects_target ON effects (target);

-- Clusters ----------------------------------------------------------------------------------------
-- Analogical clusters: pairs of terms that stand in one relation. Each `mine` replaces them.

CREATE TABLE clusters (
    id INTEGER PRIMARY KEY,  -- the rank, best first
    lang TEXT NOT NULL,
    score REAL NOT NULL,  -- the quality, from 0 to 1
    patterns TEXT NOT NULL  -- JSON array, the main pattern first
);

-- A pair stays here when an editor accepts the edge that it proposed.
CREATE TABLE cluster_pairs (
    cluster INTEGER NOT NULL REFERENCES clusters (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    a TEXT NOT NULL,  -- keys
    b TEXT NOT NULL,
    a_label TEXT NOT NULL,
    b_label TEXT NOT NULL,
    place TEXT NOT NULL,  -- JSON: where to find a sentence that has both
    PRIMARY KEY (cluster, position)
) WITHOUT ROWID;

-- Documents ---------------------------------------------------------------------------------------
-- The documents and their analysis.

-- Counts the changes to 'documents' and to the 'thesaurus', so that a cache knows it is stale.
CREATE TABLE revisions (
    area TEXT PRIMARY KEY,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO revisions VALUES ('documents', 0), ('thesaurus', 0);

-- Documents of one language that were analysed together. A batch never changes: it is
-- replaced when it loses a document or when the analyser is no longer the one named here.
CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lang TEXT NOT NULL,
    analyser TEXT NOT NULL,
    characters INTEGER NOT NULL,
    complete INTEGER NOT NULL DEFAULT 1  -- 0 once it has lost a document
);

CREATE TABLE batch_arrays (
    batch INTEGER NOT NULL REFERENCES batches (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,  -- a packed array or list of strings
    PRIMARY KEY (batch, name)
);

CREATE TABLE documents (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,  -- as given
    number TEXT NOT NULL UNIQUE,  -- normalised, for matching
    lang TEXT NOT NULL,
    title TEXT NOT NULL,
    priority_date TEXT NOT NULL,  -- ISO 8601, or '' when unknown
    filing_date TEXT NOT NULL,
    publication_date TEXT NOT NULL,
    applicants TEXT NOT NULL,  -- JSON array
    classes TEXT NOT NULL,  -- JSON array of IPC, CPC and FI symbols
    family TEXT NOT NULL,
    file TEXT NOT NULL,  -- the path, if the id is only a file's name: two files may share one
    digest TEXT NOT NULL,  -- of the text, so equal for duplicates; a mere title adds the number
    batch INTEGER NOT NULL REFERENCES batches (id),
    position INTEGER NOT NULL  -- within the batch
);
CREATE INDEX documents_batch ON documents (batch, position);

CREATE TABLE texts (
    document INTEGER PRIMARY KEY REFERENCES documents (serial) ON DELETE CASCADE,
    paragraphs BLOB NOT NULL  -- Zstandard-compressed JSON: [[field, number, text], ...]
);

-- Corpus-wide results that can be rebuilt from the batches.
CREATE TABLE caches (
    name TEXT NOT NULL,
    part TEXT NOT NULL,
    stamp TEXT NOT NULL,  -- what it was built from
    data BLOB NOT NULL,
    PRIMARY KEY (name, part)
);

-- Search index ------------------------------------------------------------------------------------
-- The search index. It depends on the documents alone, never on the thesaurus.

-- A segment indexes some whole batches. It never changes: it is dropped and built again.
CREATE TABLE segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT
);

CREATE TABLE segment_batches (
    batch INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL REFERENCES segments (id) ON DELETE CASCADE
);

CREATE TABLE segment_arrays (
    segment INTEGER NOT NULL REFERENCES segments (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,  -- a packed array
    PRIMARY KEY (segment, name)
);

-- Posting lists, in blocks of about a page, so that a search reads only what it needs.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,  -- segment << 32 | the block's number
    data BLOB NOT NULL
);

CREATE TRIGGER segment_dropped AFTER DELETE ON segments BEGIN
    DELETE FROM blocks WHERE id >= old.id << 32 AND id < (old.id + 1) << 32;
END;

-- A document's postings go in the same transaction as the document.
CREATE TRIGGER batch_lost_a_document AFTER UPDATE OF complete ON batches BEGIN
    DELETE FROM segments WHERE id = (SELECT segment FROM segment_batches WHERE batch = old.id);
END;

-- Equal scores are ranked by id.
CREATE INDEX documents_id ON documents (id);

-- Vectors -----------------------------------------------------------------------------------------
-- What a sentence encoder makes of each document, if a search has asked for one.

-- Keyed by the text and not by the document, so that re-indexing costs no encoding.
CREATE TABLE vectors (
    encoder TEXT NOT NULL,  -- a hash of the model's files
    digest TEXT NOT NULL,  -- as in documents
    vector BLOB NOT NULL,  -- a signed byte for each dimension; only the direction counts
    PRIMARY KEY (encoder, digest)
);

-- Re-indexing also deletes documents, and then puts them back. So a deletion only leaves a mark
-- among the caches, and the vectors that have no document go when `remove` clears the caches.
CREATE TRIGGER vectors_in_doubt AFTER DELETE ON documents WHEN EXISTS (SELECT 1 FROM vectors) BEGIN
    INSERT OR IGNORE INTO caches VALUES ('vectors in doubt', '', '', x'');
END;

CREATE TRIGGER vectors_pruned AFTER DELETE ON caches WHEN old.name = 'vectors in doubt' BEGIN
    DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM documents);
END;
