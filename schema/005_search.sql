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
