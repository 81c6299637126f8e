-- Alone in its file, since a new value cannot be used in the transaction that adds it.
alter type public.notification_kind add value 'streamEnded';
