-- Format 2. Blobs are MessagePack; the large ones are also deflated.

CREATE TABLE state (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;

-- What was read. A source holds versions; versions with the same words share a text and its extraction.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    stamp TEXT,
    digest TEXT, -- null until the source has been read to its end without a failure
    reading INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sources_by_digest ON sources (digest);

CREATE TABLE collections (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (source, name)
) WITHOUT ROWID;

CREATE TABLE texts (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    extractor TEXT NOT NULL,
    text BLOB NOT NULL,
    extraction BLOB NOT NULL
);
CREATE INDEX texts_by_extractor ON texts (kind, extractor);

CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    text TEXT NOT NULL REFERENCES texts,
    document TEXT, -- null until it has been grouped
    metadata BLOB NOT NULL,
    marks BLOB NOT NULL
);
CREATE INDEX versions_by_text ON versions (text);
CREATE INDEX versions_by_document ON versions (document);

CREATE TABLE holdings (
    source INTEGER NOT NULL REFERENCES sources,
    version TEXT NOT NULL REFERENCES versions,
    reading INTEGER NOT NULL, -- the last reading of the source that gave this version
    PRIMARY KEY (source, version)
) WITHOUT ROWID;
CREATE INDEX holdings_by_version ON holdings (version);

CREATE TABLE version_keys (
    key TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
    PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX version_keys_by_member ON version_keys (member);

-- What the user decided.

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made TEXT NOT NULL,
    summary TEXT NOT NULL,
    correction BLOB NOT NULL,
    subjects BLOB NOT NULL
);

-- What follows from both.

CREATE TABLE documents (id TEXT PRIMARY KEY, kind TEXT NOT NULL, ref TEXT) WITHOUT ROWID;
CREATE INDEX documents_by_kind ON documents (kind);

CREATE TABLE document_methods (
    method TEXT NOT NULL,
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (method, document)
) WITHOUT ROWID;
CREATE INDEX document_methods_by_document ON document_methods (document);

CREATE TABLE claims (id TEXT PRIMARY KEY, document TEXT NOT NULL, event TEXT, claim BLOB NOT NULL);
CREATE INDEX claims_by_document ON claims (document);
CREATE INDEX claims_by_event ON claims (event);

CREATE TABLE claim_keys (
    key TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES claims ON DELETE CASCADE,
    PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX claim_keys_by_member ON claim_keys (member);

CREATE TABLE events (id TEXT PRIMARY KEY, first_seen TEXT NOT NULL, changed TEXT NOT NULL, event BLOB NOT NULL);
CREATE INDEX events_by_change ON events (changed);

-- What must still be worked out, what the graph has been told, and what it has yet to be told.

CREATE TABLE stale (stage TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (stage, key)) WITHOUT ROWID;

CREATE TABLE ledger (owner TEXT PRIMARY KEY, entry BLOB NOT NULL);

CREATE TABLE needs (
    label TEXT NOT NULL,
    id TEXT NOT NULL,
    wording BLOB NOT NULL,
    owners INTEGER NOT NULL,
    PRIMARY KEY (label, id, wording)
) WITHOUT ROWID;

CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, changes BLOB NOT NULL);

-- What happened.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL,
    started TEXT NOT NULL,
    finished TEXT,
    error TEXT,
    tally BLOB NOT NULL
);
CREATE INDEX runs_by_subject ON runs (subject);

CREATE TABLE failures (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, source TEXT NOT NULL, cause TEXT NOT NULL);
CREATE INDEX failures_by_run ON failures (run);
