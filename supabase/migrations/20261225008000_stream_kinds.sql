-- On their own, since an enum's new value cannot be used in the transaction that adds it.
alter type public.video_status add value 'streaming';
alter type public.notification_kind add value 'live';
