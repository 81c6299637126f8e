-- On their own, since an enum's new value cannot be used in the transaction that adds it.
alter type public.notification_kind add value 'paidItemLost';
alter type public.notification_kind add value 'paidItemBack';
alter type public.notification_kind add value 'salesRefunded';
alter type public.notification_kind add value 'tierEmptied';
alter type public.notification_kind add value 'nextTierEnded';
alter type public.notification_kind add value 'renewalStopped';
