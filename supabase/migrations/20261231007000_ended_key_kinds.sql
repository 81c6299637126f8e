alter type public.notification_kind add value 'calendarFeedReplaced';
alter type public.notification_kind add value 'streamKeysEnded';
