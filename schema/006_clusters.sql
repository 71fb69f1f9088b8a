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
