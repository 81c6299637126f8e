-- Idempotency keys for forms, so that sending one twice does its work once.

-- The forms that are being carried out, or lately were.
create table private.sent_forms (
  -- A keyed hash of who sent what, under which client id.
  key text primary key,
  -- Encrypted, since it may hold a stream key or a session. Null while the form is being carried out.
  answer text,
  expires_at timestamptz not null
);

alter table private.sent_forms enable row level security;

-- Whoever gets `isFirst` holds the claim. The others get its answer, or null while there is none.
-- `wasCutOff` means that an earlier claim expired with no answer, so its work may or may not have
-- been done.
create function public.claim_form(form_key text, seconds int) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  was_cut_off boolean;
begin
  delete from private.sent_forms where key = form_key and expires_at <= now() returning answer is null into was_cut_off;
  insert into private.sent_forms (key, expires_at) values (form_key, now() + make_interval(secs => seconds))
  on conflict (key) do nothing;
  return jsonb_build_object(
    'isFirst', found,
    'wasCutOff', was_cut_off is true,
    'answer', (select answer from private.sent_forms where key = form_key)
  );
end $$;

grant execute on function public.claim_form to service_role;

-- Keeps a claim for so many more seconds, with its answer if there is one. With 0 it gives the claim up.
create function public.keep_form(form_key text, seconds int, sealed_answer text default null) returns void
language sql security definer set search_path = '' as $$
  delete from private.sent_forms where key = form_key and answer is null and seconds = 0;
  update private.sent_forms set answer = sealed_answer, expires_at = now() + make_interval(secs => seconds)
  where key = form_key and answer is null;
$$;

grant execute on function public.keep_form to service_role;
