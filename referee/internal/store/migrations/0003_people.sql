-- Revoking an invitation sets its expires_at.
CREATE TABLE invitations (
    id         BIGSERIAL PRIMARY KEY,
    hash       BYTEA NOT NULL UNIQUE,
    uses       INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);

CREATE TABLE audit (
    id      BIGSERIAL PRIMARY KEY,
    made_at BIGINT NOT NULL,
    actor   TEXT NOT NULL,
    action  TEXT NOT NULL,
    detail  TEXT NOT NULL
);
