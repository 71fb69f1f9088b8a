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
    digest TEXT NOT NULL,  -- of the text alone, so equal for duplicates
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
