-- `app/features/auth/names.ts` has the same two rules, for sign-up. A name that was stored earlier
-- stays until its owner changes it.
create function private.check_name() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  -- Controls, spaces, Unicode's default ignorable characters, and symbols that are drawn blank.
  invisible constant text := '\u0001-\u0020\u007f-\u00a0\u00ad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f'
    '\u2000-\u200f\u2028-\u202f\u205f-\u206f\u2800\u3000\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc'
    '\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff';
begin
  -- The site itself names a closed account.
  if auth.uid() is null then
    return new;
  elsif new.full_name !~ ('[^' || invisible || ']') then
    perform private.refuse(400, 'Full name must have a visible character');
  elsif regexp_replace(lower(normalize(new.full_name, nfkd) collate "C"), '[^a-z0-9]', '', 'g') = 'deletedaccount' then
    perform private.refuse(400, 'That name is kept for accounts that were deleted');
  end if;
  return new;
end $$;

create trigger check_name before update of full_name on public.profiles
  for each row when (new.full_name <> old.full_name) execute function private.check_name();
