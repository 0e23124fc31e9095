CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- AUTOINCREMENT, so that nothing in flight for a deleted campaign can reach a new one.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    state BLOB NOT NULL,
    reserves BLOB NOT NULL
) STRICT;

CREATE TABLE battles (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    wake_at INTEGER,
    state BLOB NOT NULL,
    PRIMARY KEY (campaign_id, number)
) STRICT;
CREATE INDEX battles_by_alarm ON battles (wake_at) WHERE wake_at IS NOT NULL;

-- A battle as each turn closed, for undo and the replay.
CREATE TABLE turns (
    campaign_id INTEGER NOT NULL,
    battle INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (campaign_id, battle, turn),
    FOREIGN KEY (campaign_id, battle) REFERENCES battles ON DELETE CASCADE
) STRICT;

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL,
    battle INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    data BLOB NOT NULL,
    FOREIGN KEY (campaign_id, battle) REFERENCES battles ON DELETE CASCADE
) STRICT;
CREATE INDEX rolls_by_turn ON rolls (campaign_id, battle, turn);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at INTEGER NOT NULL,
    user_id INTEGER,
    command TEXT NOT NULL,
    options TEXT NOT NULL,
    battle INTEGER,
    turn INTEGER
) STRICT;
CREATE INDEX audit_by_campaign ON audit (campaign_id);

-- A delivered message loses its body and keeps its receipts, so that an undo can mark it void.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    audience TEXT NOT NULL,
    battle INTEGER,
    turn INTEGER,
    nonce TEXT NOT NULL,
    receipts TEXT NOT NULL DEFAULT '[]',
    body BLOB,
    file BLOB
) STRICT;
CREATE INDEX outbox_waiting ON outbox (campaign_id, audience) WHERE body IS NOT NULL;
CREATE INDEX outbox_by_turn ON outbox (campaign_id, battle, turn);

-- Delivery problems that the referees have been told of, so that each is told once.
CREATE TABLE warnings (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    topic TEXT NOT NULL,
    problem TEXT NOT NULL,
    PRIMARY KEY (campaign_id, topic)
) STRICT;
