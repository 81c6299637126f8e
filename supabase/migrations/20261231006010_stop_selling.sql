-- A video for buyers that has no price is no longer sold. Those who bought it keep it.
alter table public.videos
  drop constraint videos_check4,
  add constraint videos_priced_for_buyers check (price is null or audience = 'buyers');

drop trigger check_audience on public.videos;

-- To stop selling needs no payout account.
create trigger check_audience before update on public.videos
  for each row when (
    (new.tier_id is not null or new.price is not null)
    and (new.audience, new.tier_id, new.price) is distinct from (old.audience, old.tier_id, old.price)
  )
  execute function private.check_audience();

create or replace function public.get_video_offer(video uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  wanted public.videos;
begin
  select * into wanted from public.videos where id = video and private.can_find(videos, null);
  if not found then
    perform private.refuse(404, 'Content not found');
  elsif private.has_bought(auth.uid(), video) then
    perform private.refuse(409, 'You have already bought this video.');
  elsif wanted.price is null then
    perform private.refuse(409, 'This video is not for sale.');
  end if;

  perform private.require_deal(wanted.creator_id);
  return private.offer_json(wanted.creator_id, wanted.title, wanted.price);
end $$;

-- Of these videos of the caller's, those that were bought leave every list, and play for their buyers
-- alone. Gives how many.
create function public.stop_selling(videos jsonb) returns int
language sql set search_path = '' as $$
  with stopped as (
    update public.videos video set visibility = 'Unlisted', audience = 'buyers', tier_id = null, price = null
    where id in (select jsonb_array_elements_text(stop_selling.videos)::uuid) and visibility <> 'Private'
      and exists (select from public.payments where video_id = video.id and stands)
    returning id
  )
  select count(*)::int from stopped;
$$;

grant execute on function public.stop_selling to authenticated;
