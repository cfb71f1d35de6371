-- Flyway keeps this file's checksum: once released, it is never edited.

CREATE TABLE secrets (
    name  TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL -- base64
);

-- The format is in docs/audit.md. Erasure sets salt and personal to NULL, and the chain still holds.
CREATE TABLE audit_records (
    number      ${long_key} NOT NULL PRIMARY KEY,
    format      INTEGER NOT NULL,
    time_micros BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,
    record      TEXT NOT NULL,
    hash        TEXT NOT NULL,
    salt        TEXT,
    personal    TEXT
);

-- Every table that a source has had, with its accepted columns. A tagged column stays listed after it vanishes.
CREATE TABLE known_columns (
    source      TEXT NOT NULL,
    schema_name TEXT NOT NULL,
    table_name  TEXT NOT NULL,
    columns     TEXT NOT NULL, -- a JSON array of names
    PRIMARY KEY (source, schema_name, table_name)
);
