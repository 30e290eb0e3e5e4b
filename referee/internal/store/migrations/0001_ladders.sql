-- Times are milliseconds since 1970. A name_key is names.Key of the name.

CREATE TABLE teams (
    id         BIGSERIAL PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    email      TEXT NOT NULL DEFAULT '',
    banned     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);

CREATE TABLE bots (
    id         BIGSERIAL PRIMARY KEY,
    team_id    BIGINT NOT NULL REFERENCES teams,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    house      BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX bots_by_team ON bots (team_id);

CREATE TABLE tokens (
    id         BIGSERIAL PRIMARY KEY,
    bot_id     BIGINT NOT NULL REFERENCES bots,
    hash       BYTEA NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX tokens_by_bot ON tokens (bot_id);

CREATE TABLE versions (
    id         BIGSERIAL PRIMARY KEY,
    bot_id     BIGINT NOT NULL REFERENCES bots,
    label      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (bot_id, label)
);

-- The rules (a Rules message) that a ladder's ratings were earned under.
CREATE TABLE ladders (
    name  TEXT PRIMARY KEY,
    rules BYTEA NOT NULL
);

-- Each bot's current version on each ladder that it has joined.
CREATE TABLE entries (
    ladder     TEXT NOT NULL REFERENCES ladders,
    bot_id     BIGINT NOT NULL REFERENCES bots,
    version_id BIGINT NOT NULL REFERENCES versions,
    PRIMARY KEY (ladder, bot_id)
);

-- A match has a ladder, or a contest and a fixture in it. Its results hold a
-- byte for each game, and outlive its records: 3 * Ending + the winner's Seat,
-- plus 128 for a walkover.
CREATE TABLE matches (
    seq         BIGSERIAL PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    ladder      TEXT NOT NULL,
    contest     TEXT NOT NULL,
    fixture     TEXT NOT NULL,
    draws       INTEGER NOT NULL,
    results     BYTEA NOT NULL,
    finished_at BIGINT NOT NULL
);
CREATE INDEX matches_by_ladder ON matches (ladder, seq);
CREATE INDEX matches_by_contest ON matches (contest, seq) WHERE contest <> '';

-- Side 0 has the first seat in the odd games. The forfeit is its first.
CREATE TABLE match_sides (
    match_seq       BIGINT NOT NULL REFERENCES matches,
    side            INTEGER NOT NULL,
    bot_id          BIGINT NOT NULL REFERENCES bots,
    version_id      BIGINT NOT NULL REFERENCES versions,
    wins            INTEGER NOT NULL,
    forfeits        INTEGER NOT NULL,
    forfeit_game    INTEGER NOT NULL,
    forfeit_kind    INTEGER NOT NULL,
    forfeit_message TEXT NOT NULL,
    PRIMARY KEY (match_seq, side)
);
CREATE INDEX match_sides_by_bot ON match_sides (bot_id, match_seq);
CREATE INDEX forfeits_by_bot ON match_sides (bot_id, match_seq) WHERE forfeits > 0;

-- A match's GameRecord messages, each after its length as a varint, deflated.
CREATE TABLE records (
    match_seq BIGINT PRIMARY KEY REFERENCES matches,
    ladder    TEXT NOT NULL,
    data      BYTEA NOT NULL
);
CREATE INDEX records_by_ladder ON records (ladder, match_seq);

-- The sums of the rated games between two versions, version_a < version_b.
-- They are all that ratings are fitted to, and follow from matches.results.
CREATE TABLE tallies (
    ladder    TEXT NOT NULL REFERENCES ladders,
    version_a BIGINT NOT NULL REFERENCES versions,
    version_b BIGINT NOT NULL REFERENCES versions,
    wins_a    BIGINT NOT NULL,
    wins_b    BIGINT NOT NULL,
    draws     BIGINT NOT NULL,
    PRIMARY KEY (ladder, version_a, version_b)
);
CREATE INDEX tallies_by_version_b ON tallies (ladder, version_b);

-- A version's rating as it stood after so many games.
CREATE TABLE rating_points (
    ladder     TEXT NOT NULL REFERENCES ladders,
    version_id BIGINT NOT NULL REFERENCES versions,
    games      BIGINT NOT NULL,
    rated_at   BIGINT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    low        DOUBLE PRECISION NOT NULL,
    high       DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (ladder, version_id, games)
);
