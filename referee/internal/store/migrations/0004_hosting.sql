-- The state is an UploadState. The size of a row, here and below, is what it
-- counts against the disk cap.
CREATE TABLE uploads (
    id         BIGSERIAL PRIMARY KEY,
    bot_id     BIGINT NOT NULL REFERENCES bots,
    version_id BIGINT NOT NULL REFERENCES versions,
    ladder     TEXT NOT NULL,
    favoured   BOOLEAN NOT NULL,
    state      INTEGER NOT NULL,
    size       BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    verdict    TEXT NOT NULL DEFAULT '',
    build_log  TEXT NOT NULL DEFAULT '',
    trial_log  TEXT NOT NULL DEFAULT ''
);
CREATE INDEX uploads_by_bot ON uploads (bot_id, id);
CREATE UNIQUE INDEX pending_uploads ON uploads (bot_id) WHERE state = 1;

-- A version's files, as tar.gz: its sources, and once it has passed its trial,
-- its folder as built. From then on the row never changes. The launch is JSON.
CREATE TABLE programs (
    version_id BIGINT PRIMARY KEY REFERENCES versions,
    accepted   BOOLEAN NOT NULL DEFAULT FALSE,
    size       BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    launch     TEXT NOT NULL DEFAULT '',
    sources    BYTEA NOT NULL,
    built      BYTEA
);

-- The program that each hosted bot plays with now.
CREATE TABLE hosted_bots (
    bot_id     BIGINT PRIMARY KEY REFERENCES bots,
    version_id BIGINT NOT NULL UNIQUE REFERENCES programs,
    ladder     TEXT NOT NULL,
    favoured   BOOLEAN NOT NULL
);

CREATE TABLE match_logs (
    id         BIGSERIAL PRIMARY KEY,
    bot_id     BIGINT NOT NULL REFERENCES bots,
    match_id   TEXT NOT NULL,
    size       BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    log        TEXT NOT NULL
);
CREATE INDEX match_logs_by_bot ON match_logs (bot_id, id);

-- The builds and matches that a server is waiting for. The River job job_id
-- delivers the current attempt. Leases go by the database's clock.
CREATE TABLE tasks (
    id          BIGSERIAL PRIMARY KEY,
    server      TEXT NOT NULL,
    kind        TEXT NOT NULL,
    attempt     INTEGER NOT NULL DEFAULT 0,
    job_id      BIGINT NOT NULL DEFAULT 0,
    taken       BOOLEAN NOT NULL DEFAULT FALSE,
    done        BOOLEAN NOT NULL DEFAULT FALSE,
    lease_until BIGINT NOT NULL DEFAULT 0,
    failure     TEXT NOT NULL DEFAULT '',
    input       BYTEA NOT NULL,
    output      BYTEA
);

-- The offer is a GetHostingResponse message.
CREATE TABLE workers (
    id          TEXT PRIMARY KEY,
    offer       BYTEA NOT NULL,
    lease_until BIGINT NOT NULL
);
