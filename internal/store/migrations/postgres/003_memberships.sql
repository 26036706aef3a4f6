-- ../sqlite/003_memberships.sql documents the changes.
ALTER TABLE collections ADD COLUMN inferred BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE memberships (
    collection TEXT COLLATE "C" NOT NULL,
    former     BOOLEAN NOT NULL,
    node       BIGINT NOT NULL,
    PRIMARY KEY (collection, former, node)
);
CREATE INDEX memberships_by_node ON memberships (node);

INSERT INTO memberships SELECT '', TRUE, id FROM documents WHERE NOT indexed AND change > 0;
