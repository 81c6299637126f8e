-- A new enum value cannot be used in the transaction that adds it.
alter type public.report_kind add value 'line';

alter type public.notification_kind add value 'newReport';
alter type public.notification_kind add value 'reportDecided';
alter type public.notification_kind add value 'ruledAgainst';
alter type public.notification_kind add value 'videoRestored';
alter type public.notification_kind add value 'suspended';
alter type public.notification_kind add value 'suspensionLifted';
alter type public.notification_kind add value 'quotaChanged';
alter type public.notification_kind add value 'creatorWaiting';
