-- The columns whose encoding changes get new names. A process of an older version that is still running
-- then fails on its next query, instead of writing format 1 values.
ALTER TABLE sources RENAME COLUMN outline TO summary;
ALTER TABLE documents RENAME COLUMN view TO composition;
ALTER TABLE documents RENAME COLUMN facts TO inputs;

ALTER TABLE documents RENAME COLUMN born TO added_change;
ALTER TABLE claims RENAME TO edges;
ALTER TABLE edges RENAME COLUMN binds TO affects_target;
ALTER TABLE edges RENAME COLUMN claimant TO source_node;
