-- Stored payments for calls get their dates.
update public.payments set title = private.call_title(calls) from public.calls
where calls.id = call_id and title ~ '^\d+-minute call$';

-- A no-show that was reported and never refunded becomes a claim. Its creator is told, and has three days from now.
select private.open_claim(calls, '') from public.calls where is_no_show and status = 'confirmed';
