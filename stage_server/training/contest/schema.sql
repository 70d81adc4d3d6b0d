-- A contest's evidence. This is a stored format, and docs/reference/contest.md describes it.
CREATE TABLE contest (play TEXT NOT NULL);
CREATE TABLE companies (
  name TEXT PRIMARY KEY,
  directive TEXT NOT NULL,
  merged_after INTEGER -- the last round before it was made. NULL for a rival
);
CREATE TABLE steps (round INTEGER, company TEXT, step TEXT, PRIMARY KEY (round, company, step));
CREATE TABLE takes (
  take TEXT PRIMARY KEY,
  round INTEGER NOT NULL,
  company TEXT NOT NULL,
  scenes TEXT NOT NULL,
  -- These are NULL until the take counts. One that broke off never does: its retake counts instead.
  scenes_completed INTEGER,
  fidelity REAL,
  ad_libs INTEGER,
  missed_cues INTEGER
);
CREATE TABLE spending (
  round INTEGER NOT NULL,
  company TEXT NOT NULL,
  take TEXT UNIQUE, -- NULL for notes
  calls INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost REAL
);
CREATE TABLE plans (round INTEGER, company TEXT, leader TEXT, scene TEXT, notes TEXT, PRIMARY KEY (round, company));
CREATE TABLE snapshots (
  round INTEGER,
  company TEXT,
  role TEXT,
  kind TEXT CHECK (kind IN ('memory', 'skill')),
  name TEXT,
  version INTEGER NOT NULL,
  text TEXT NOT NULL,
  diff TEXT NOT NULL,
  rival TEXT, -- whose it was, if it came by a merger from a company other than this actor's
  PRIMARY KEY (round, company, role, kind, name)
);
CREATE TABLE skill_uses (
  round INTEGER NOT NULL,
  company TEXT NOT NULL,
  role TEXT,
  skill TEXT NOT NULL,
  version INTEGER, -- NULL for one of the play's
  rival TEXT,
  take TEXT,
  place INTEGER, -- in the actor's transcript
  PRIMARY KEY (take, role, place)
);
CREATE TABLE milestones (round INTEGER, company TEXT, kind TEXT, text TEXT, PRIMARY KEY (company, kind));
CREATE TABLE votes (voter TEXT PRIMARY KEY, company TEXT NOT NULL);
PRAGMA user_version = 1;
