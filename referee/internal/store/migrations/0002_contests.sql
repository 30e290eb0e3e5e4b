-- The plan is a ContestPlan message with its defaults filled in, less its
-- entrants and its hidden switch. With all_teams, every team's bots are entered
-- until frozen_at.
CREATE TABLE contests (
    id          BIGSERIAL PRIMARY KEY,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL UNIQUE,
    plan        BYTEA NOT NULL,
    all_teams   BOOLEAN NOT NULL,
    hidden      BOOLEAN NOT NULL,
    paused      BOOLEAN NOT NULL DEFAULT FALSE,
    created_at  BIGINT NOT NULL,
    frozen_at   BIGINT,
    started_at  BIGINT,
    finished_at BIGINT
);

-- The version is the bot's when entries froze, and binds it only if it was
-- hosted then. out_in is the stage that it was disqualified in, or 0 for before
-- the start.
CREATE TABLE contest_entrants (
    contest_id   BIGINT NOT NULL REFERENCES contests ON DELETE CASCADE,
    bot_id       BIGINT NOT NULL REFERENCES bots,
    seed         INTEGER NOT NULL,
    version_id   BIGINT REFERENCES versions,
    hosted       BOOLEAN NOT NULL,
    disqualified BOOLEAN NOT NULL,
    out_in       INTEGER NOT NULL,
    PRIMARY KEY (contest_id, bot_id)
);

-- A stored fixture is a key and which playing of it this is: "2.W1-3/1". So a
-- match that was booked twice is stored once.
CREATE UNIQUE INDEX matches_by_fixture ON matches (contest, fixture) WHERE contest <> '';

-- A walkover outweighs a match stored later for the same fixture.
CREATE TABLE contest_walkovers (
    contest_id BIGINT NOT NULL REFERENCES contests,
    fixture    TEXT NOT NULL,
    bot_a      BIGINT NOT NULL REFERENCES bots,
    bot_b      BIGINT NOT NULL REFERENCES bots,
    absent_a   BOOLEAN NOT NULL,
    absent_b   BOOLEAN NOT NULL,
    PRIMARY KEY (contest_id, fixture)
);

-- The matches and walkovers that the organiser has ordered played again.
CREATE TABLE contest_replays (
    contest_id BIGINT NOT NULL REFERENCES contests,
    fixture    TEXT NOT NULL,
    PRIMARY KEY (contest_id, fixture)
);
