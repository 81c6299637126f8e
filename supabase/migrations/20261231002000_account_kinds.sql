alter type public.notification_kind add value 'passwordRemoved';
