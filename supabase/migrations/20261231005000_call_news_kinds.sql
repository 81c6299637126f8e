alter type public.notification_kind add value 'callContested';
alter type public.notification_kind add value 'callToJudge';
alter type public.notification_kind add value 'callClaimSettled';
