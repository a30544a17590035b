-- The record holds the whole deal at every write, so that it and Temporal can each mend the other.

-- Renaming the column and dropping the function also stops release 0.1.0, which would judge deals by its own rules:
-- its workers can no longer claim or record a deal, and its servers can no longer amend an ended one.
-- `whole` leaves out the deal's data, which is in `data`. It is null until a workflow of this release has written.
alter table deals rename column ended to whole;
drop function record_deal;

-- Entries past this one were written before their workflow task was committed, and may be told again.
alter table deals add column committed_seq integer not null default 0;

-- Tells an entry from another that a different past gave the same number. Null for those of release 0.1.0.
alter table entries add column stamp bigint;

-- One row. `id` is also kept in Temporal, which binds the two. `secret` seeds the keys of deals started in Temporal.
create table installation (
  id text not null default gen_random_uuid(),
  secret text not null default gen_random_uuid(),
  probed_at timestamptz
);
insert into installation default values;

-- What each worker's configuration has, so that a worker which lacks something knows that another has it.
create table workers (
  id text primary key,
  -- Each kind of webhook, with the names of the endpoints that receive it.
  receivers jsonb not null,
  -- Its actions, as a snapshot describes them, and the names of its guards.
  registered json not null,
  started_at timestamptz not null default now(),
  seen_at timestamptz not null default now()
);

-- Changes whenever the database may have gone back in time: a restore of its files starts the server anew, and one
-- from a dump makes the tables anew.
create function database_life() returns text language sql stable as $$
  select extract(epoch from pg_postmaster_start_time()) || ' ' || to_regclass('deals')::oid
$$;

-- The action that a deal is running. The row goes when the record has its outcome.
create table calls (
  deal_id text primary key,
  key text not null,
  action text not null,
  since timestamptz not null default now(),
  -- The core's number for the call. Null until a worker takes it.
  call_id integer,
  -- The attempts that have begun under the key.
  attempts integer not null default 0,
  -- While an attempt is under way, its worker keeps this in the future.
  alive_until timestamptz,
  -- What a slow attempt reported, in case Temporal does not hear it.
  report json,
  last_error text,
  called_off boolean not null default false,
  -- As of the latest attempt.
  database_life text not null default database_life()
);

-- A backup that was made while an action ran has its start, and lacks what it then wrote, such as a reservation.
create function is_in_doubt(running calls) returns boolean language sql stable as $$
  select running.report is null and running.database_life <> database_life()
$$;

-- Writes what a workflow has to tell, and never takes the record back. `recorded_seq` is where the record then stands.
--
--   recorded     the record has these entries, and the deal as of `last_seq` or later
--   needs-deal   it would, but was not given the deal
--   not-owner    the row is missing, or belongs to another run
--   behind       the record lacks entries before these, or may lack what the action that they end has left in it
--   differs      the record has another entry at `differs_at`. With `retell`, that one and all after it are replaced
--
-- `facts` holds the columns that lists filter by. A null `new_data` leaves the data as it is.
create function write_record(
  deal text, owner text, at bigint, last_seq integer, first_seq integer, bodies text[], stamps bigint[],
  facts jsonb, new_view json, new_data json, new_whole json, closing boolean, committed boolean, retell boolean,
  out outcome text, out recorded_seq integer, out differs_at integer
) language plpgsql set lock_timeout = '2s' as $$
declare
  before record;
  last_entry integer;
begin
  select seq, open, whole is null as lacks_whole, incident into before
  from deals where id = deal and run_id = owner for update;
  if not found then outcome := 'not-owner'; return; end if;
  recorded_seq := before.seq;

  select coalesce(max(seq), 0) into last_entry from entries where deal_id = deal;
  if first_seq > last_entry + 1 then outcome := 'behind'; return; end if;
  if first_seq <= last_entry then
    select min(seq) into differs_at
    from unnest(bodies, stamps) with ordinality as given (body, stamp, n)
    join entries on deal_id = deal and seq = first_seq + n - 1
    where coalesce(entries.stamp <> given.stamp, entries.body::text <> given.body);
    if differs_at is not null and not retell then outcome := 'differs'; return; end if;
  end if;
  if last_seq > before.seq and facts is not null and exists (
    select from calls where deal_id = deal and key is distinct from facts->>'runningKey' and is_in_doubt(calls)
  ) then outcome := 'behind'; return; end if;
  if facts is null and (last_seq > before.seq or differs_at is not null) then outcome := 'needs-deal'; return; end if;

  if facts is not null and (last_seq >= before.seq or differs_at is not null) then
    if last_seq > before.seq or differs_at is not null or before.lacks_whole or before.incident = 'workflow'
      or (closing and before.open) then
      update deals set
        seq = last_seq, written_at = at, open = not closing, view = new_view, whole = new_whole,
        data = coalesce(new_data, data), committed_seq = case when committed then last_seq else committed_seq end,
        snapshot_id = facts->>'snapshotId', version = (facts->>'version')::integer,
        item_id = facts->>'itemId', buyer_id = facts->>'buyerId',
        party_ids = array(select jsonb_array_elements_text(facts->'partyIds')),
        state = facts->>'state', status = facts->>'status',
        waiting_for = array(select jsonb_array_elements_text(facts->'waitingFor')),
        incident = facts->>'incident', incident_action = facts->>'incidentAction', incident_code = facts->>'incidentCode'
      where id = deal;
      recorded_seq := last_seq;
    end if;
    delete from calls where deal_id = deal and key is distinct from facts->>'runningKey';
    if facts ? 'runningKey' then
      insert into calls (deal_id, key, action) values (deal, facts->>'runningKey', facts->>'runningAction')
      on conflict do nothing;
    end if;
  end if;

  -- An entry that is told again goes into the feed anew.
  if differs_at is not null then delete from entries where deal_id = deal and seq >= differs_at; end if;
  insert into entries (deal_id, seq, body, stamp)
  select deal, first_seq + n - 1, body::json, stamp from unnest(bodies, stamps) with ordinality as given (body, stamp, n)
  where first_seq + n - 1 >= coalesce(differs_at, last_entry + 1) order by n;
  outcome := 'recorded';
end
$$;

-- Lets an attempt of the deal's running action begin, or says why not. Attempts are counted here, not by Temporal,
-- which also counts those that a worker turned away, and forgets them all at continue-as-new.
create function begin_attempt(
  deal text, action_key text, of_call integer, attempts_before integer, last_attempt integer, lease interval
) returns json language plpgsql set lock_timeout = '2s' as $$
declare
  current calls;
begin
  select * into current from calls where deal_id = deal and key = action_key for update;
  if not found then return json_build_object('verdict', 'not-running'); end if;
  if current.call_id is distinct from of_call then
    current.attempts := attempts_before;
  elsif current.report is not null then
    return json_build_object('verdict', 'reported', 'report', current.report);
  elsif current.alive_until > clock_timestamp() then
    return json_build_object('verdict', 'under-way');
  end if;
  if current.called_off or current.attempts >= last_attempt then
    return json_build_object('verdict', case when current.called_off then 'called-off' else 'spent' end,
      'attempt', current.attempts);
  end if;
  update calls set call_id = of_call, attempts = current.attempts + 1, alive_until = clock_timestamp() + lease, report = null,
    database_life = database_life()
  where deal_id = deal;
  return json_build_object('verdict', 'begun', 'attempt', current.attempts + 1);
end
$$;

-- Binds a deal's row to a run, if `proof` allows it: see store/claims.ts. It is a function for the sake of its lock
-- timeout, which a connection pooler would not keep as a setting of the session.
create function claim_deal(deal text, run text, kind text, proof text) returns setof deals
language sql set lock_timeout = '2s' as $$
  update deals set run_id = run, open = true
  where id = deal and (run_id = run or case kind
    when 'reserved' then nonce = proof and run_id is null
    when 'revived' then nonce = proof and not open
    when 'continued' then run_id = proof
  end)
  returning *
$$;

-- As before, but positions also keep up with the clock. So those that are given out after a backup was restored come
-- after those that were lost with it, and a cursor from before the restore skips nothing.
create or replace function extend_feed(most integer) returns void language plpgsql set lock_timeout = '2s' as $$
declare
  before bigint;
  added integer;
begin
  perform from entries where position is null order by arrival limit 1;
  if not found then return; end if;
  select greatest(last, floor(extract(epoch from clock_timestamp()) * 1000) * 1000) into before from feed for update;
  update entries set position = before + next.rank
  from (
    select deal_id, seq, row_number() over (order by arrival) as rank
    from (select deal_id, seq, arrival from entries where position is null order by arrival limit most) oldest
  ) next
  where entries.deal_id = next.deal_id and entries.seq = next.seq;
  get diagnostics added = row_count;
  update feed set last = before + added;
end
$$;

-- The endpoints that have answered 410.
create table gone_endpoints (
  endpoint text primary key,
  cause text not null
);

-- The attempts that wait for room in a concurrency group, which get it in the order of `id`.
create table lease_queue (
  id bigint generated always as identity,
  key text primary key,
  group_name text not null,
  cost bigint not null,
  expires_at timestamptz not null
);
create index on lease_queue (group_name, id);

-- Gives a lease if the group has room for this cost and for all that wait ahead of it. Otherwise `waiter`, if there is
-- one, keeps its place in the queue, and `ahead` is the cost of those before it.
create function enter_group(
  of_group text, most bigint, wanted bigint, waiter text, lease interval, out lease_id bigint, out ahead bigint
) language plpgsql set lock_timeout = '2s' as $$
declare
  ticket lease_queue;
  used bigint;
begin
  -- A first look takes no lock and writes nothing, as most looks of those who wait find no room.
  for locked in 0..1 loop
    if locked = 1 then
      insert into concurrency_groups values (of_group) on conflict (name) do update set name = of_group where false;
      delete from leases where group_name = of_group and expires_at <= clock_timestamp();
      delete from lease_queue where group_name = of_group and expires_at <= clock_timestamp() and key is distinct from waiter;
    end if;
    select * into ticket from lease_queue where key = waiter;
    select coalesce(sum(cost), 0) into used from leases where group_name = of_group and expires_at > clock_timestamp();
    select coalesce(sum(cost), 0) into ahead from lease_queue
    where group_name = of_group and expires_at > clock_timestamp() and (ticket.id is null or id < ticket.id);
    if used + ahead + wanted > most then
      if waiter is not null and coalesce(ticket.expires_at < clock_timestamp() + lease / 4, true) then
        insert into lease_queue (key, group_name, cost, expires_at)
        values (waiter, of_group, wanted, clock_timestamp() + lease / 2)
        on conflict (key) do update set expires_at = excluded.expires_at;
      end if;
      return;
    end if;
  end loop;
  delete from lease_queue where key = waiter;
  insert into leases (group_name, cost, expires_at) values (of_group, wanted, clock_timestamp() + lease)
  returning id into lease_id;
end
$$;
