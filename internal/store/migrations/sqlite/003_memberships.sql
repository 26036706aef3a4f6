ALTER TABLE collections ADD COLUMN inferred BOOLEAN NOT NULL DEFAULT FALSE;

-- The collections of a document besides documents.parent. For a removed document (former), all that it last had.
CREATE TABLE memberships (
    collection TEXT NOT NULL, -- collections.id
    former     BOOLEAN NOT NULL,
    node       BIGINT NOT NULL, -- documents.id
    PRIMARY KEY (collection, former, node)
) WITHOUT ROWID;
CREATE INDEX memberships_by_node ON memberships (node);

-- The collections of a document that an earlier format removed are unknown. The empty ID stands for any.
INSERT INTO memberships SELECT '', TRUE, id FROM documents WHERE NOT indexed AND change > 0;
