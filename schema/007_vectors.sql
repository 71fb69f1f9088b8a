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
