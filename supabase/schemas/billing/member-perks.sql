-- What members get besides videos: a badge, and chats with a creator who takes them from members only.
-- These are definer functions, to read what members hold.

-- Applies to new chats only, and only while the creator has a tier that the fan could join.
create function private.require_membership_to_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse(403, format('%s takes new chats from members only. You can join on their page.', full_name))
  from public.sellers join public.profiles on id = profile_id
  where id = new.influencer_id and chats_need_membership
    and private.has_tiers_on_sale(id) and not private.is_member(new.user_id, id);
  return null;
end $$;

-- Whether the fan is a member of one of the caller's tiers.
create function private.is_my_member(fan uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select private.is_member(fan, auth.uid());
$$;

grant execute on function private.is_my_member to authenticated;

-- Whether the caller is a member of one of the creator's tiers.
create function private.has_joined(creator uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return auth.uid() is not null and private.is_member(auth.uid(), creator);
end $$;

grant execute on function private.has_joined to anon, authenticated;
