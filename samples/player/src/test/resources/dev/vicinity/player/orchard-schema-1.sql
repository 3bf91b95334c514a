-- What pg_dump wrote of version 1 of the schema, after one player's time in orchard.lua. Later releases must open it.
SET check_function_bodies = false;
CREATE SCHEMA vicinity;
CREATE FUNCTION vicinity.locate(wanted bigint) RETURNS TABLE(x integer, z integer)
    LANGUAGE sql STABLE
    AS $$
  SELECT shard_x, shard_z FROM vicinity.trees WHERE root = wanted
  UNION ALL SELECT shard_x, shard_z FROM vicinity.groups WHERE root = wanted AND NOT gone
  UNION ALL SELECT shard_x, shard_z FROM vicinity.mail WHERE members @> ARRAY[wanted]
  UNION ALL SELECT shard_x, shard_z FROM vicinity.trees WHERE children @> ARRAY[wanted]
  UNION ALL SELECT shard_x, shard_z FROM vicinity.groups WHERE children @> ARRAY[wanted]
  LIMIT 1
$$;
CREATE TABLE vicinity.announcements (
    id bigint NOT NULL,
    run bigint NOT NULL,
    payload bytea NOT NULL
);
CREATE SEQUENCE vicinity.announcements_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vicinity.announcements_id_seq OWNED BY vicinity.announcements.id;
CREATE TABLE vicinity.avatars (
    player text NOT NULL,
    avatar bigint,
    joining bigint
);
CREATE TABLE vicinity.generated (
    layer bytea NOT NULL,
    storey integer NOT NULL,
    x integer NOT NULL,
    z integer NOT NULL,
    shard_x integer NOT NULL,
    shard_z integer NOT NULL
);
CREATE TABLE vicinity.groups (
    layer bytea NOT NULL,
    storey integer NOT NULL,
    x integer NOT NULL,
    z integer NOT NULL,
    root bigint NOT NULL,
    shard_x integer NOT NULL,
    shard_z integer NOT NULL,
    gone boolean NOT NULL,
    children bigint[],
    keys bigint[],
    entry bytea NOT NULL
)
WITH (fillfactor='70');
CREATE SEQUENCE vicinity.id_blocks
    START WITH 256
    INCREMENT BY 1
    MINVALUE 256
    MAXVALUE 524287
    CACHE 1;
CREATE TABLE vicinity.layers (
    layer bytea NOT NULL,
    state text NOT NULL
);
CREATE TABLE vicinity.mail (
    id bigint NOT NULL,
    shard_x integer,
    shard_z integer,
    entity bigint NOT NULL,
    members bigint[],
    keys bigint[],
    sender text NOT NULL,
    payload bytea NOT NULL,
    posted timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE vicinity.mail_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vicinity.mail_id_seq OWNED BY vicinity.mail.id;
CREATE TABLE vicinity.origins (
    origin bytea NOT NULL,
    root bigint NOT NULL
);
CREATE TABLE vicinity.parts (
    name text NOT NULL,
    content bytea NOT NULL
);
CREATE SEQUENCE vicinity.revisions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE vicinity.servers (
    run bigint NOT NULL,
    name text NOT NULL,
    address text NOT NULL,
    prefers bigint[] NOT NULL,
    renewed timestamp with time zone NOT NULL,
    batch bigint DEFAULT 0 NOT NULL,
    players integer NOT NULL,
    tick_ms double precision NOT NULL,
    has_always_relevant boolean NOT NULL,
    clock double precision NOT NULL
);
CREATE SEQUENCE vicinity.servers_run_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vicinity.servers_run_seq OWNED BY vicinity.servers.run;
CREATE TABLE vicinity.shards (
    x integer NOT NULL,
    z integer NOT NULL,
    owner bigint,
    fence bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    writes bigint DEFAULT 0 NOT NULL
);
CREATE TABLE vicinity.trees (
    root bigint NOT NULL,
    shard_x integer NOT NULL,
    shard_z integer NOT NULL,
    children bigint[],
    keys bigint[],
    entry bytea NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE vicinity.version (
    version integer NOT NULL
);
CREATE TABLE vicinity.world (
    only_row boolean DEFAULT true NOT NULL,
    content_hash text NOT NULL,
    shard_size integer NOT NULL,
    shape bytea NOT NULL,
    secret bytea NOT NULL,
    clock double precision NOT NULL,
    CONSTRAINT world_only_row_check CHECK (only_row)
);
ALTER TABLE ONLY vicinity.announcements ALTER COLUMN id SET DEFAULT nextval('vicinity.announcements_id_seq'::regclass);
ALTER TABLE ONLY vicinity.mail ALTER COLUMN id SET DEFAULT nextval('vicinity.mail_id_seq'::regclass);
ALTER TABLE ONLY vicinity.servers ALTER COLUMN run SET DEFAULT nextval('vicinity.servers_run_seq'::regclass);
INSERT INTO vicinity.avatars VALUES ('Zoë''; drop table', 4294967298, NULL);
INSERT INTO vicinity.groups VALUES ('\x64656661756c74', 0, 1, 0, 35184372088832, 0, 0, true, NULL, NULL, '\x028080808080800800');
INSERT INTO vicinity.groups VALUES ('\x273b2064726f70207461626c6520c3a9', 0, 0, 0, 4294967299, 0, 0, false, NULL, NULL, '\x0283808080100d11282806057374756d70000000');
INSERT INTO vicinity.groups VALUES ('\x4061766174617273', 0, 0, 0, 4294967298, 0, 0, false, NULL, NULL, '\x038280808010bc0111140a06105a6feb273b2064726f70207461626c65a301030604406e6574090606046c656e740506036f776e090101020882808080100606706c6179657206105a6feb273b2064726f70207461626c65060a7265706c696361746564090101020882808080100604736169640100060773657373696f6e01000605436f756e74090106016e0102060f53747265616d696e67536f757263650902060a6c6f6164526164697573019003060c756e6c6f616452616469757301d8040000');
INSERT INTO vicinity.layers VALUES ('\x4061766174617273', 'UNLOADED');
INSERT INTO vicinity.mail VALUES (1, 1, 0, 4294967297, '{4294967297}', NULL, '', '\x0001015903818080801052118c010a0603646f6746020604406e6574090306066f726967696e0605646f67233106036f776e09010102088180808010060a7265706c696361746564090101020881808080100605436f756e7409000000', '2026-12-31 13:48:04.891761+00');
INSERT INTO vicinity.mail VALUES (2, 1, 0, 4294967297, NULL, NULL, 'a', '\x046261726b0100', '2026-12-31 13:48:10.336111+00');
INSERT INTO vicinity.origins VALUES ('\x646f672331', 4294967297);
INSERT INTO vicinity.shards VALUES (0, 0, NULL, 2, 100, 4);
INSERT INTO vicinity.version VALUES (1);
INSERT INTO vicinity.world VALUES (true, 'e35ce7666a104c7775e44f62676d981424a5fb49580b85d61a152f4f0e10facd', 2, '\xc080010000000000000000010764656661756c74000000000002', '\x58e466e6178acb89feaed13aa17a531dfc49e19b795afae8ddedd69f197b34ef', 5.821660961000002);
SELECT pg_catalog.setval('vicinity.announcements_id_seq', 1, false);
SELECT pg_catalog.setval('vicinity.id_blocks', 256, true);
SELECT pg_catalog.setval('vicinity.mail_id_seq', 2, true);
SELECT pg_catalog.setval('vicinity.revisions', 198, true);
SELECT pg_catalog.setval('vicinity.servers_run_seq', 1798724880462, true);
ALTER TABLE ONLY vicinity.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (id);
ALTER TABLE ONLY vicinity.avatars
    ADD CONSTRAINT avatars_pkey PRIMARY KEY (player);
ALTER TABLE ONLY vicinity.generated
    ADD CONSTRAINT generated_pkey PRIMARY KEY (x, z, layer, storey);
ALTER TABLE ONLY vicinity.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (x, z, layer, storey, root);
ALTER TABLE ONLY vicinity.layers
    ADD CONSTRAINT layers_pkey PRIMARY KEY (layer);
ALTER TABLE ONLY vicinity.mail
    ADD CONSTRAINT mail_pkey PRIMARY KEY (id);
ALTER TABLE ONLY vicinity.origins
    ADD CONSTRAINT origins_pkey PRIMARY KEY (origin);
ALTER TABLE ONLY vicinity.parts
    ADD CONSTRAINT parts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY vicinity.servers
    ADD CONSTRAINT servers_name_key UNIQUE (name);
ALTER TABLE ONLY vicinity.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (run);
ALTER TABLE ONLY vicinity.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (x, z);
ALTER TABLE ONLY vicinity.trees
    ADD CONSTRAINT trees_pkey PRIMARY KEY (root);
ALTER TABLE ONLY vicinity.world
    ADD CONSTRAINT world_pkey PRIMARY KEY (only_row);
CREATE INDEX announcements_run_idx ON vicinity.announcements USING btree (run);
CREATE INDEX generated_shard_x_shard_z_idx ON vicinity.generated USING btree (shard_x, shard_z);
CREATE INDEX groups_children_idx ON vicinity.groups USING gin (children) WHERE (children IS NOT NULL);
CREATE INDEX groups_keys_idx ON vicinity.groups USING gin (keys) WITH (fastupdate=off) WHERE (keys IS NOT NULL);
CREATE INDEX groups_root_idx ON vicinity.groups USING btree (root);
CREATE INDEX groups_shard_x_shard_z_idx ON vicinity.groups USING btree (shard_x, shard_z);
CREATE INDEX mail_keys_idx ON vicinity.mail USING gin (keys) WITH (fastupdate=off) WHERE (keys IS NOT NULL);
CREATE INDEX mail_members_idx ON vicinity.mail USING gin (members) WITH (fastupdate=off) WHERE (members IS NOT NULL);
CREATE INDEX mail_shard_x_shard_z_idx ON vicinity.mail USING btree (shard_x, shard_z);
CREATE INDEX shards_owner_idx ON vicinity.shards USING btree (owner);
CREATE INDEX shards_revision_idx ON vicinity.shards USING btree (revision);
CREATE INDEX trees_children_idx ON vicinity.trees USING gin (children) WHERE (children IS NOT NULL);
CREATE INDEX trees_keys_idx ON vicinity.trees USING gin (keys) WITH (fastupdate=off) WHERE (keys IS NOT NULL);
CREATE INDEX trees_shard_x_shard_z_idx ON vicinity.trees USING btree (shard_x, shard_z);
