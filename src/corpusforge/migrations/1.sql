CREATE TABLE state (key TEXT PRIMARY KEY, value JSON_TEXT);

CREATE TABLE templates (name TEXT PRIMARY KEY, digest TEXT) WITHOUT ROWID;

CREATE TABLE pages (
    id INTEGER PRIMARY KEY, namespace INTEGER, title TEXT, fingerprint TEXT, templates JSON_TEXT, skipped TEXT
);

CREATE TABLE posts (
    id TEXT, page_id INTEGER REFERENCES pages ON DELETE CASCADE, page_title TEXT, namespace INTEGER,
    revision_id INTEGER, page_contributor TEXT, page_timestamp TEXT, heading TEXT, author TEXT, timestamp TEXT,
    depth INTEGER, reply_to TEXT, text TEXT, url TEXT, flag TEXT, unread_timestamp TEXT,
    lang TEXT, share REAL, tiers JSON_TEXT, layers JSON_TEXT, spans JSON_TEXT, tagged JSON_TEXT,
    place INTEGER, hash TEXT, parent INTEGER,
    UNIQUE (page_id, place)
);

CREATE TABLE articles (
    id TEXT, page_id INTEGER UNIQUE REFERENCES pages ON DELETE CASCADE, title TEXT, revision_id INTEGER,
    timestamp TEXT, text TEXT, gaps JSON_TEXT, url TEXT, contributor TEXT, omitted JSON_TEXT
);

CREATE TABLE sentences (
    id TEXT, page_id INTEGER REFERENCES pages ON DELETE CASCADE, text TEXT, dropped TEXT, tagged JSON_TEXT,
    place INTEGER, duplicate_key BLOB,
    UNIQUE (page_id, place)
);

CREATE TABLE tweets (
    id TEXT, author TEXT, timestamp TEXT, text TEXT, lat REAL, lon REAL, extra JSON_TEXT,
    lang TEXT, share REAL, tiers JSON_TEXT, layers JSON_TEXT, spans JSON_TEXT, tagged JSON_TEXT,
    dropped TEXT
);
