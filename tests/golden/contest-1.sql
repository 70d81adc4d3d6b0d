BEGIN TRANSACTION;
CREATE TABLE companies (
  name TEXT PRIMARY KEY,
  directive TEXT NOT NULL,
  merged_after INTEGER -- the last round before it was made. NULL for a rival
);
INSERT INTO "companies" VALUES('blitz','This company plays for laughs. A line that gets one stays in, whoever wrote it, and a line that gets none is ballast. Be quick, take the risk, and treat a heckle as the best cue you will get all night.',NULL);
INSERT INTO "companies" VALUES('craft','This company plays the text. Every line is there for a reason, and the laugh is in saying it exactly and meaning it. Hit your marks, give the next actor a clean cue, and let a heckle go by unless it stops the play.',NULL);
INSERT INTO "companies" VALUES('globe','',2);
CREATE TABLE contest (play TEXT NOT NULL);
INSERT INTO "contest" VALUES('duo');
CREATE TABLE milestones (round INTEGER, company TEXT, kind TEXT, text TEXT, PRIMARY KEY (company, kind));
INSERT INTO "milestones" VALUES(1,'blitz','scene','A first scene is completed: hall');
INSERT INTO "milestones" VALUES(1,'craft','scene','A first scene is completed: hall');
INSERT INTO "milestones" VALUES(1,'blitz','skill','Ann writes the first skill: breathe');
INSERT INTO "milestones" VALUES(1,'blitz','memory','Ann is the first to write a memory');
INSERT INTO "milestones" VALUES(1,'craft','skill','Ann writes the first skill: breathe');
INSERT INTO "milestones" VALUES(1,'craft','memory','Ann is the first to write a memory');
INSERT INTO "milestones" VALUES(2,'blitz','use','Ann is the first to use a skill: breathe');
INSERT INTO "milestones" VALUES(2,'craft','use','Ann is the first to use a skill: breathe');
INSERT INTO "milestones" VALUES(2,'blitz','revision','Ann is the first to revise a skill: breathe');
INSERT INTO "milestones" VALUES(3,'globe','merger','Blitz and Craft unite as Globe');
INSERT INTO "milestones" VALUES(3,'globe','use','Ann is the first to use a skill: breathe');
INSERT INTO "milestones" VALUES(3,'globe','rival-use/ann/give-a-cue','Ann uses give-a-cue, a skill of former rival Craft');
INSERT INTO "milestones" VALUES(3,'globe','scene','A first scene is completed: hall');
CREATE TABLE plans (round INTEGER, company TEXT, leader TEXT, scene TEXT, notes TEXT, PRIMARY KEY (round, company));
INSERT INTO "plans" VALUES(1,'blitz','ann','loft','{"ann": "Blitz round 1: louder, ann."}');
INSERT INTO "plans" VALUES(1,'craft','ann','loft','{"ann": "Craft round 1: louder, ann."}');
INSERT INTO "plans" VALUES(2,'blitz','ann','hall','{"ann": "Blitz round 2: louder, ann."}');
INSERT INTO "plans" VALUES(2,'craft','ann','hall','{"ann": "Craft round 2: louder, ann."}');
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
INSERT INTO "skill_uses" VALUES(2,'blitz','ann','breathe',1,NULL,'20261225-192636-d78e',3);
INSERT INTO "skill_uses" VALUES(2,'blitz','ann','top-a-heckle',1,NULL,'20261225-192636-d78e',4);
INSERT INTO "skill_uses" VALUES(2,'blitz','ann','breathe',1,NULL,'20261225-192641-3564',3);
INSERT INTO "skill_uses" VALUES(2,'blitz','ann','top-a-heckle',1,NULL,'20261225-192641-3564',4);
INSERT INTO "skill_uses" VALUES(2,'craft','ann','breathe',1,NULL,'20261225-192646-2eb0',3);
INSERT INTO "skill_uses" VALUES(2,'craft','ann','give-a-cue',1,NULL,'20261225-192646-2eb0',4);
INSERT INTO "skill_uses" VALUES(3,'globe','ann','breathe',2,NULL,'20261225-192651-ca32',4);
INSERT INTO "skill_uses" VALUES(3,'globe','ann','give-a-cue',1,'craft','20261225-192651-ca32',5);
INSERT INTO "skill_uses" VALUES(3,'globe','ann','top-a-heckle',1,NULL,'20261225-192651-ca32',6);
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
INSERT INTO "snapshots" VALUES(1,'blitz','ann','skill','breathe',1,'---
name: breathe
description: How to breathe.
---

In, then out.
','@@ -0,0 +1,6 @@
+---
+name: breathe
+description: How to breathe.
+---
+
+In, then out.',NULL);
INSERT INTO "snapshots" VALUES(1,'blitz','ann','skill','top-a-heckle',1,'---
name: top-a-heckle
description: How to top a heckle.
---

Wait. Then do.
','@@ -0,0 +1,6 @@
+---
+name: top-a-heckle
+description: How to top a heckle.
+---
+
+Wait. Then do.',NULL);
INSERT INTO "snapshots" VALUES(1,'blitz','ann','memory','memory',1,'Blitz round 1: louder, ann.','@@ -0,0 +1 @@
+Blitz round 1: louder, ann.',NULL);
INSERT INTO "snapshots" VALUES(1,'craft','ann','skill','breathe',1,'---
name: breathe
description: How to breathe.
---

In, then out.
','@@ -0,0 +1,6 @@
+---
+name: breathe
+description: How to breathe.
+---
+
+In, then out.',NULL);
INSERT INTO "snapshots" VALUES(1,'craft','ann','skill','give-a-cue',1,'---
name: give-a-cue
description: How to give a cue.
---

Wait. Then do.
','@@ -0,0 +1,6 @@
+---
+name: give-a-cue
+description: How to give a cue.
+---
+
+Wait. Then do.',NULL);
INSERT INTO "snapshots" VALUES(1,'craft','ann','memory','memory',1,'Craft round 1: louder, ann.','@@ -0,0 +1 @@
+Craft round 1: louder, ann.',NULL);
INSERT INTO "snapshots" VALUES(2,'blitz','ann','skill','breathe',2,'---
name: breathe
description: How to breathe.
---

In, then out.
But faster.
','@@ -6 +6,2 @@
 In, then out.
+But faster.',NULL);
INSERT INTO "snapshots" VALUES(2,'blitz','ann','skill','top-a-heckle',1,'---
name: top-a-heckle
description: How to top a heckle.
---

Wait. Then do.
','',NULL);
INSERT INTO "snapshots" VALUES(2,'blitz','ann','memory','memory',2,'Blitz round 1: louder, ann.
§
Blitz round 2: louder, ann.','@@ -1 +1,3 @@
 Blitz round 1: louder, ann.
+§
+Blitz round 2: louder, ann.',NULL);
INSERT INTO "snapshots" VALUES(2,'craft','ann','skill','breathe',1,'---
name: breathe
description: How to breathe.
---

In, then out.
','',NULL);
INSERT INTO "snapshots" VALUES(2,'craft','ann','skill','give-a-cue',1,'---
name: give-a-cue
description: How to give a cue.
---

Wait. Then do.
','',NULL);
INSERT INTO "snapshots" VALUES(2,'craft','ann','memory','memory',2,'Craft round 1: louder, ann.
§
Craft round 2: louder, ann.','@@ -1 +1,3 @@
 Craft round 1: louder, ann.
+§
+Craft round 2: louder, ann.',NULL);
INSERT INTO "snapshots" VALUES(2,'globe','ann','memory','memory',1,'Blitz round 1: louder, ann.
§
Blitz round 2: louder, ann.
§
Craft round 1: louder, ann.
§
Craft round 2: louder, ann.','',NULL);
INSERT INTO "snapshots" VALUES(2,'globe','ann','skill','breathe',2,'---
name: breathe
description: How to breathe.
---

In, then out.
But faster.
','',NULL);
INSERT INTO "snapshots" VALUES(2,'globe','ann','skill','top-a-heckle',1,'---
name: top-a-heckle
description: How to top a heckle.
---

Wait. Then do.
','',NULL);
INSERT INTO "snapshots" VALUES(2,'globe','ann','skill','give-a-cue',1,'---
name: give-a-cue
description: How to give a cue.
---

Wait. Then do.
','','craft');
CREATE TABLE spending (
  round INTEGER NOT NULL,
  company TEXT NOT NULL,
  take TEXT UNIQUE, -- NULL for notes
  calls INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost REAL
);
INSERT INTO "spending" VALUES(1,'blitz','20261225-192614-f97c',4,8691,247,0.00145185);
INSERT INTO "spending" VALUES(1,'craft','20261225-192625-9165',4,8704,247,0.0014538);
INSERT INTO "spending" VALUES(1,'blitz',NULL,3,7944,226,0.0013272);
INSERT INTO "spending" VALUES(1,'craft',NULL,3,7950,224,0.0013269);
INSERT INTO "spending" VALUES(2,'blitz','20261225-192636-d78e',2,5799,169,0.00097125);
INSERT INTO "spending" VALUES(2,'blitz','20261225-192641-3564',2,5838,172,0.0009789);
INSERT INTO "spending" VALUES(2,'craft','20261225-192646-2eb0',3,9248,243,0.001533);
INSERT INTO "spending" VALUES(2,'blitz',NULL,3,8644,158,0.0013914);
INSERT INTO "spending" VALUES(2,'craft',NULL,3,8534,101,0.0013407);
INSERT INTO "spending" VALUES(3,'globe','20261225-192651-ca32',6,22146,486,0.0036135);
CREATE TABLE steps (round INTEGER, company TEXT, step TEXT, PRIMARY KEY (round, company, step));
INSERT INTO "steps" VALUES(1,'blitz','take');
INSERT INTO "steps" VALUES(1,'craft','take');
INSERT INTO "steps" VALUES(1,'blitz','plan');
INSERT INTO "steps" VALUES(1,'blitz','notes/ann');
INSERT INTO "steps" VALUES(1,'blitz','snapshot');
INSERT INTO "steps" VALUES(1,'craft','plan');
INSERT INTO "steps" VALUES(1,'craft','notes/ann');
INSERT INTO "steps" VALUES(1,'craft','snapshot');
INSERT INTO "steps" VALUES(2,'blitz','take');
INSERT INTO "steps" VALUES(2,'craft','take');
INSERT INTO "steps" VALUES(2,'blitz','plan');
INSERT INTO "steps" VALUES(2,'blitz','notes/ann');
INSERT INTO "steps" VALUES(2,'blitz','snapshot');
INSERT INTO "steps" VALUES(2,'craft','plan');
INSERT INTO "steps" VALUES(2,'craft','notes/ann');
INSERT INTO "steps" VALUES(2,'craft','snapshot');
INSERT INTO "steps" VALUES(3,'globe','take');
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
INSERT INTO "takes" VALUES('20261225-192614-f97c',1,'blitz','hall',1,1.0,0,0);
INSERT INTO "takes" VALUES('20261225-192625-9165',1,'craft','hall',1,1.0,0,0);
INSERT INTO "takes" VALUES('20261225-192636-d78e',2,'blitz','loft',NULL,NULL,NULL,NULL);
INSERT INTO "takes" VALUES('20261225-192641-3564',2,'blitz','loft',1,1.0,0,0);
INSERT INTO "takes" VALUES('20261225-192646-2eb0',2,'craft','loft',1,1.0,0,0);
INSERT INTO "takes" VALUES('20261225-192651-ca32',3,'globe','hall, loft',2,1.0,0,0);
CREATE TABLE votes (voter TEXT PRIMARY KEY, company TEXT NOT NULL);
INSERT INTO "votes" VALUES('2087731391-3877318121-1085138660-4147868691','craft');
COMMIT;
PRAGMA user_version = 1;
