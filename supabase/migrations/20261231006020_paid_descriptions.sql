-- The part of a paid video's description that only those with access get. It has a table of its own,
-- since anyone can read every column of a listed video.
create table public.paid_descriptions (
  video_id uuid primary key references public.videos on delete cascade,
  body text not null check (body ~ '\S' and length(body) <= 5000)
);

alter table public.paid_descriptions enable row level security;
revoke all on public.paid_descriptions from anon, authenticated, service_role;
grant select, insert, update (body), delete on public.paid_descriptions to authenticated;

-- Viewers get it from `get_video`.
create policy "Creators read their own paid descriptions" on public.paid_descriptions
  for select to authenticated using (private.owns_video(video_id));
create policy "Creators add paid descriptions to their own videos" on public.paid_descriptions
  for insert to authenticated with check (private.owns_video(video_id));
create policy "Creators change their own paid descriptions" on public.paid_descriptions
  for update to authenticated using (private.owns_video(video_id));
create policy "Creators remove their own paid descriptions" on public.paid_descriptions
  for delete to authenticated using (private.owns_video(video_id));

insert into private.exports (source, own_rows)
values ('public.paid_descriptions', 'video_id in (select id from public.videos where creator_id = $1)');

create trigger refuse_suspended before insert or update on public.paid_descriptions
  for each row execute function private.refuse_suspended();

-- An empty text removes it.
create function public.set_paid_description(video uuid, body text) returns void
language sql set search_path = '' as $$
  delete from public.paid_descriptions where video_id = video and set_paid_description.body = '';
  insert into public.paid_descriptions select video, body where body <> ''
  on conflict (video_id) do update set body = excluded.body;
$$;

grant execute on function public.set_paid_description to authenticated;

-- It was written for those who pay, so making the video free does not give it to everyone.
create function private.paid_description_of(video public.videos) returns text
language plpgsql stable set search_path = '' as $$
begin
  return (
    select body from public.paid_descriptions
    where video_id = video.id and private.can_watch(video.id)
      and (video.audience <> 'everyone' or video.creator_id = auth.uid() or private.has_bought(auth.uid(), video.id))
  );
end $$;

create or replace function public.get_video(video_id uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select private.video_json(videos) || jsonb_build_object(
      'paidDescription', private.paid_description_of(videos),
      'publishZone', publish_zone,
      'announce', announce,
      'allowsComments', allows_comments,
      'tier', (select jsonb_build_object('id', id, 'name', name, 'rank', rank) from public.tiers where id = tier_id),
      'price', price,
      'askingPrice', private.asking_price(videos),
      'error', error,
      'takenDownBecause', taken_down_because,
      'progress', progress,
      'pendingRenditions', pending_renditions,
      'thumbnails', private.files_json(id, 'thumbnail'),
      'renditions', private.playable_files_json(videos, 'rendition'),
      'hasStoryboard', private.files_json(id, 'storyboard') <> '[]',
      'captionLanguages', array(
        select language from public.captions where captions.video_id = id order by language
      )
    )
    from public.videos where id = get_video.video_id and private.can_find(videos)
  );
end $$;
