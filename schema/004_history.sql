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
