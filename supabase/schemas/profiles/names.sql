-- The rules for a full name. `app/features/auth/names.ts` has the same ones, for sign-up.

-- It runs only when the name changes, so a stored name that breaks a rule does not block other edits.
create function private.check_name() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  letters text := private.replace_lookalikes(lower(normalize(new.full_name, nfkd)));
begin
  -- The site itself names a closed account.
  if auth.uid() is null then
    return new;
  elsif new.full_name !~ ('[^' || private.invisible_characters() || ']') then
    perform private.refuse(400, 'Full name must have a visible character');
  elsif new.full_name ~ '[\u202d\u202e]' then
    perform private.refuse(400, 'Full name cannot have an invisible character that reverses its letters');
  elsif regexp_replace(letters, '[^a-z0-9]', '', 'g') = 'deletedaccount' then
    perform private.refuse(400, 'That name is kept for accounts that were deleted');
  end if;
  return new;
end $$;

-- For a regular expression's character class: controls, spaces, Unicode's default ignorable
-- characters, and symbols that are drawn blank.
create function private.invisible_characters() returns text
language sql immutable set search_path = '' as $$
  select '\u0001-\u0020\u007f-\u00a0\u00ad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f'
    '\u2000-\u200f\u2028-\u202f\u205f-\u206f\u2800\u3000\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc'
    '\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff';
$$;

-- Cyrillic and Greek letters become the Latin ones that they pass for in either case, and "I" becomes "l".
create function private.replace_lookalikes(lower_case text) returns text
language sql immutable set search_path = '' as $$
  select translate(
    lower_case,
    'авсԁенһјкіӏмпорѕтхуαβςσεκιμηνορτυχζi',
    'abcdehhjkllmnopstxyabcceklmnnoptuxzl'
  );
$$;
