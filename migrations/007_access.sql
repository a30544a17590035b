-- A token is for whoever had its role at entry `seq`. `holder` is a digest of that party's ID, and is null for a
-- token from before this column, which is for the party that the deal started with.
alter table party_tokens add column holder text, add column seq integer not null default 0;

-- A request for a token that is repeated gets a new secret for the same token, since the first one is not kept.
create table party_token_repeats (
  digest text primary key,
  first_digest text not null references party_tokens on delete cascade
);
create index party_token_repeats_first on party_token_repeats (first_digest);

-- Staff who have signed in. Their scopes come from `groups` and the configuration, at each request.
create table staff_sessions (
  digest text primary key,
  name text not null,
  groups text[] not null,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null
);

-- Finds the entries at which a role may have changed hands, however long the timeline is.
create index entries_with_parties on entries (deal_id, seq) where strpos(body::text, '"parties"') > 0;
