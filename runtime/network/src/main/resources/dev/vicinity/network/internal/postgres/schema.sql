-- A layer's name and an origin are bytes, since text cannot hold every string.
-- A column of keys has the hash codes of those that name the row's entities in the whole world.
CREATE TABLE vicinity.version (version integer NOT NULL);
CREATE SEQUENCE vicinity.id_blocks MINVALUE 256 MAXVALUE 524287;
CREATE SEQUENCE vicinity.revisions;

CREATE TABLE vicinity.world (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  content_hash text NOT NULL,
  shard_size integer NOT NULL,
  shape bytea NOT NULL,
  secret bytea NOT NULL,
  clock float8 NOT NULL
);

CREATE TABLE vicinity.servers (
  run bigserial PRIMARY KEY,
  name text NOT NULL UNIQUE,
  address text NOT NULL,
  prefers bigint[] NOT NULL,
  renewed timestamptz NOT NULL,
  batch bigint NOT NULL DEFAULT 0,
  players integer NOT NULL,
  tick_ms float8 NOT NULL,
  has_always_relevant boolean NOT NULL,
  clock float8 NOT NULL
);
-- A server that outlives its database must not be taken for a run of the next.
SELECT setval('vicinity.servers_run_seq', (extract(epoch FROM now()) * 1000)::bigint);

CREATE TABLE vicinity.shards (
  x integer,
  z integer,
  owner bigint,
  fence bigint NOT NULL DEFAULT 0,
  revision bigint NOT NULL DEFAULT 0,
  writes bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (x, z)
);
CREATE INDEX ON vicinity.shards (owner);
CREATE INDEX ON vicinity.shards (revision);

-- A row that is gone is the tombstone of a group that was baked in that cell.
CREATE TABLE vicinity.groups (
  layer bytea,
  storey integer,
  x integer,
  z integer,
  root bigint,
  shard_x integer NOT NULL,
  shard_z integer NOT NULL,
  gone boolean NOT NULL,
  children bigint[],
  keys bigint[],
  entry bytea NOT NULL,
  PRIMARY KEY (x, z, layer, storey, root)
) WITH (fillfactor = 70);
CREATE INDEX ON vicinity.groups (shard_x, shard_z);
CREATE INDEX ON vicinity.groups (root);
CREATE INDEX ON vicinity.groups USING gin (children) WHERE children IS NOT NULL;
CREATE INDEX ON vicinity.groups USING gin (keys) WITH (fastupdate = off) WHERE keys IS NOT NULL;

-- The cells whose rows include all that their generator made.
CREATE TABLE vicinity.generated (
  layer bytea,
  storey integer,
  x integer,
  z integer,
  shard_x integer NOT NULL,
  shard_z integer NOT NULL,
  PRIMARY KEY (x, z, layer, storey)
);
CREATE INDEX ON vicinity.generated (shard_x, shard_z);

CREATE TABLE vicinity.trees (
  root bigint PRIMARY KEY,
  shard_x integer NOT NULL,
  shard_z integer NOT NULL,
  children bigint[],
  keys bigint[],
  entry bytea NOT NULL
) WITH (fillfactor = 50);
CREATE INDEX ON vicinity.trees (shard_x, shard_z);
CREATE INDEX ON vicinity.trees USING gin (children) WHERE children IS NOT NULL;
CREATE INDEX ON vicinity.trees USING gin (keys) WITH (fastupdate = off) WHERE keys IS NOT NULL;

-- A tell has no members, and no shard while none is known to have its entity.
CREATE TABLE vicinity.mail (
  id bigserial PRIMARY KEY,
  shard_x integer,
  shard_z integer,
  entity bigint NOT NULL,
  members bigint[],
  keys bigint[],
  sender text NOT NULL,
  payload bytea NOT NULL,
  posted timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON vicinity.mail (shard_x, shard_z);
CREATE INDEX ON vicinity.mail USING gin (members) WITH (fastupdate = off) WHERE members IS NOT NULL;
CREATE INDEX ON vicinity.mail USING gin (keys) WITH (fastupdate = off) WHERE keys IS NOT NULL;

CREATE TABLE vicinity.announcements (id bigserial PRIMARY KEY, run bigint NOT NULL, payload bytea NOT NULL);
CREATE INDEX ON vicinity.announcements (run);
CREATE TABLE vicinity.avatars (player text PRIMARY KEY, avatar bigint, joining bigint);
CREATE TABLE vicinity.origins (origin bytea PRIMARY KEY, root bigint NOT NULL);
CREATE TABLE vicinity.parts (name text PRIMARY KEY, content bytea NOT NULL);
CREATE TABLE vicinity.layers (layer bytea PRIMARY KEY, state text NOT NULL);

CREATE FUNCTION vicinity.locate(wanted bigint) RETURNS TABLE (x integer, z integer) STABLE LANGUAGE sql AS $$
  SELECT shard_x, shard_z FROM vicinity.trees WHERE root = wanted
  UNION ALL SELECT shard_x, shard_z FROM vicinity.groups WHERE root = wanted AND NOT gone
  UNION ALL SELECT shard_x, shard_z FROM vicinity.mail WHERE members @> ARRAY[wanted]
  UNION ALL SELECT shard_x, shard_z FROM vicinity.trees WHERE children @> ARRAY[wanted]
  UNION ALL SELECT shard_x, shard_z FROM vicinity.groups WHERE children @> ARRAY[wanted]
  LIMIT 1
$$;
