-- The directories that `harvest backup` has copied this store to.
CREATE TABLE backups (directory TEXT COLLATE "C" PRIMARY KEY);
