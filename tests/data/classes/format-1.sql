PRAGMA application_id = 1398891371;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE classes (
    code TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE, title TEXT NOT NULL, game TEXT NOT NULL,
    read_first INTEGER NOT NULL, locked INTEGER NOT NULL DEFAULT 0, made REAL NOT NULL);
INSERT INTO "classes" VALUES('9RXH34','an-example-secret','Design 101','constellation',1,0,1.79816997601581931112e+09);
CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    page INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL, words TEXT NOT NULL,
    ruling TEXT NOT NULL DEFAULT '');
INSERT INTO "marks" VALUES(1,1,0,555,586,'only white markers on the board','Hers.');
CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    visitor TEXT NOT NULL, name TEXT NOT NULL, joined REAL NOT NULL, committed INTEGER NOT NULL DEFAULT 0,
    handed_in INTEGER NOT NULL DEFAULT 0, choices TEXT NOT NULL DEFAULT '{}', UNIQUE (visitor, class));
INSERT INTO "students" VALUES(1,'9RXH34','visitor Ann','Ann',1.79816997601610517503e+09,1,1,'{"last_whites": "finisher", "taken_markers": "score", "extra_take": "chain", "whites_in_line": "yes"}');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, class TEXT REFERENCES classes ON DELETE CASCADE, game TEXT NOT NULL,
    seating TEXT NOT NULL, record TEXT, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('SCX96K','9RXH34','constellation','{"rules": {"last_whites": "finisher"}, "seats": [["visitor Ann", "Ann", false], [null, "", false]], "bot": "greedy", "held": {"visitor Ann": 0}, "last": null, "over": false}','{
 "kind": "sackson match",
 "format": 1,
 "game": "constellation",
 "title": "",
 "rules": {"players": 2, "markers": 15, "board": 8, "rounds": 2, "last_whites": "finisher", "taken_markers": "score", "extra_take": "chain", "whites_in_line": "yes", "take_whites": "no", "lone_at_start": "white", "start": "random"},
 "seed": 49163317932901,
 "setups": [["a1", "b8", "c7", "c8", "d5", "e4", "e7", "f1", "f2", "f8", "g1", "g5", "h1", "h2", "h4"]],
 "chance": {},
 "moves": ["a1"],
 "comments": {},
 "result": {"scores": [1, 0], "winners": [], "ending": null}
}
',1.79816997618746447565e+09);
CREATE TABLE teachers (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, visitor TEXT NOT NULL, PRIMARY KEY (visitor, class));
INSERT INTO "teachers" VALUES('9RXH34','teacher');
CREATE INDEX students_by_class ON students (class);
CREATE INDEX marks_by_student ON marks (student);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('students',1);
INSERT INTO "sqlite_sequence" VALUES('marks',1);
COMMIT;
