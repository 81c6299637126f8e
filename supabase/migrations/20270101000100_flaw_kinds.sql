alter type public.notification_kind add value 'videoDamaged';
alter type public.notification_kind add value 'soundUnchanged';
