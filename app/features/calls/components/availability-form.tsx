import { getFormProps, getInputProps, getSelectProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Availability } from "#app/features/calls/availability.server.ts";
import { WEEKDAYS } from "#app/features/calls/hours.ts";
import { AVAILABILITY_PARTS, availabilitySchema } from "#app/features/calls/schema.ts";
import type { Fees } from "#app/lib/fees.ts";
import { Button } from "#app/ui/button.tsx";
import { Checkbox } from "#app/ui/checkbox.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { Field, TextArea, TextField } from "#app/ui/fields.tsx";
import { PriceField } from "#app/ui/price-field.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";
import { ZoneSelect } from "#app/ui/zone-select.tsx";

const FIRST_VALUES = {
  isOpen: true,
  timeZone: "UTC",
  minutes: 30,
  noticeHours: 24,
  bufferMinutes: 0,
  isForMembers: false,
};

// In a first form the browser picks the zone, which is no change of the creator's.
const { timeZone, ...FIRST_PARTS } = AVAILABILITY_PARTS;

export const AVAILABILITY_FORM = "availability";

interface Props {
  saved: Availability | undefined;
  zones: string[];
  /** Null where the site takes no payments. */
  currency: string | null;
  fees: Fees;
}

export function AvailabilityForm({ saved, zones, currency, fees }: Props): ReactElement {
  const { form, fields, isPending, error } = useZodForm(availabilitySchema, {
    id: AVAILABILITY_FORM,
    intent: "availability",
    defaultValue: saved ?? FIRST_VALUES,
  });

  return (
    <Form method="post" className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="availability" />
      <EditGuard parts={saved ? AVAILABILITY_PARTS : FIRST_PARTS} saved={saved ?? FIRST_VALUES} />
      <ClientId />
      <Checkbox {...getInputProps(fields.isOpen, { type: "checkbox" })}>Take bookings</Checkbox>
      <TextField
        field={fields.link}
        label="Meeting link"
        hint="Your own room on Meet, Zoom or Jitsi. Only someone with a confirmed call sees it."
        placeholder="https://"
        inputMode="url"
        required
      />
      <Field field={fields.timeZone} label="Time zone">
        <ZoneSelect {...getSelectProps(fields.timeZone)} zones={zones} isNew={!saved} />
      </Field>
      <fieldset className="min-w-0">
        <legend className="font-semibold">Weekly hours</legend>
        <p className="mt-1 mb-3 text-sm text-muted">
          Such as 09:00-12:00, 14:00-17:00. Leave a day empty to take no calls on it.
        </p>
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          {WEEKDAYS.map((day) => (
            <TextField
              key={day}
              field={fields[day]}
              label={AVAILABILITY_PARTS[day]}
              autoComplete="off"
            />
          ))}
        </div>
      </fieldset>
      <TextArea
        field={fields.daysOff}
        label="Days off"
        hint="One to a line, such as 2030-12-25, or 2030-08-01 to 2030-08-14."
        rows={3}
      />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
        <TextField field={fields.minutes} label="Length (minutes)" inputMode="numeric" required />
        <TextField field={fields.noticeHours} label="Notice (hours)" inputMode="numeric" required />
        <TextField
          field={fields.bufferMinutes}
          label="Buffer (minutes)"
          inputMode="numeric"
          required
        />
      </div>
      {currency && (
        <>
          <PriceField
            field={fields.price}
            label="Price"
            currency={currency}
            fees={fees}
            hint="Leave it empty for free calls. To charge, first set up payouts under Memberships."
          />
          <Checkbox {...getInputProps(fields.isForMembers, { type: "checkbox" })}>
            Members only
          </Checkbox>
        </>
      )}
      <Button busy={isPending && "Saving..."} className="justify-self-start">
        Save Changes
      </Button>
      {error && <Toast isError message={error} />}
    </Form>
  );
}
