import { getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Connection } from "#app/features/live/keys.server.ts";
import type { Health, Stream } from "#app/features/live/stream.ts";
import { TimeFields } from "#app/features/videos/components/time-fields.tsx";
import { TIME_PARTS, timeValuesOf } from "#app/features/videos/edits.ts";
import { timeSchema } from "#app/features/videos/schema.ts";
import { formatBytes, formatClock } from "#app/lib/format.ts";
import { ButtonForm } from "#app/ui/button-form.tsx";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { Copyable } from "#app/ui/copyable.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { SideButton } from "#app/ui/side-button.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";
import { TIME_HINT } from "./go-live-form.tsx";

/** It is on the page while the stream waits. */
export const TIME_FORM = "stream-time";

interface ConfirmedProps {
  intent: string;
  label: string;
  effect: string;
  /** The id of a form whose typing it keeps. */
  form?: string;
}

/** A button that asks once more, with or without JavaScript. */
export function Confirmed({ intent, label, effect, form }: ConfirmedProps): ReactElement {
  return (
    <details className="open:w-full">
      <summary className={buttonClass("secondary", "[&::-webkit-details-marker]:hidden")}>
        {label}…
      </summary>
      <p className="my-3 text-sm text-muted">{effect}</p>
      {form ? (
        <SideButton form={form} fields={{ intent }} look="danger" busy="One moment...">
          {label}
        </SideButton>
      ) : (
        <ButtonForm fields={{ intent }}>
          {(sending) => (
            <Button look="danger" busy={sending && "One moment..."}>
              {label}
            </Button>
          )}
        </ButtonForm>
      )}
    </details>
  );
}

interface ConnectionProps {
  connection: Connection;
  stream: Stream;
}

function whatConnectingDoes({ phase, startsAt, isLate }: Stream): string {
  if (phase !== "waiting") return "An app that connects again continues the stream.";
  if (!startsAt) return "The stream starts as soon as the app connects. To test first, set a time.";
  return isLate
    ? "Its time has come, so the stream starts as soon as the app connects. To test first, set a later time."
    : "Until you press Go Live or its time comes, what the app sends is a preview for you alone.";
}

export function ConnectionCard({ connection, stream }: ConnectionProps): ReactElement {
  const { server, key } = connection;
  return (
    <Card
      title="Your streaming app"
      description={`In OBS, these go under Settings, Stream, with the service Custom. ${whatConnectingDoes(stream)}`}
    >
      <div className="grid grid-cols-1 gap-4">
        <Copyable label="Server" text={server} />
        {key && <Copyable label="Stream key" text={key} isSecret />}
        <p className="text-sm text-muted">
          {key
            ? "The key shows here for an hour. Whoever has it can stream as you."
            : "The key showed when it was made, and is not kept. If your app does not have it, replace it."}{" "}
          Send H.264 and AAC, with a keyframe every 2 seconds or less. An app that is cut off as
          soon as it connects is most likely sending another codec.
        </p>
        <Confirmed
          key={key}
          form={stream.phase === "waiting" ? TIME_FORM : undefined}
          intent="replace-key"
          label="Replace key"
          effect="The old key stops working, and an app that is streaming with it is dropped."
        />
      </div>
    </Card>
  );
}

export function HealthFigures({
  stream,
  health,
}: {
  stream: Stream;
  health: Health;
}): ReactElement {
  const { width, height } = stream;
  const { bitsPerSecond, hasSound, keyframeSeconds, seconds, bytes } = health;
  const rate = bitsPerSecond === null ? "Measuring" : `${Math.round(bitsPerSecond / 1000)} kbit/s`;
  const figures = {
    "Bit rate": bitsPerSecond === 0 ? "Nothing is coming" : rate,
    Picture: width ? `${width} × ${height}` : "H.264",
    Sound: hasSound ? "AAC" : "None",
    Keyframes: keyframeSeconds ? `Every ${Number(keyframeSeconds.toFixed(1))} s` : "Measuring",
    ...(!stream.isPreviewing && { Time: formatClock(seconds ?? 0), Recorded: formatBytes(bytes) }),
  };
  return (
    <dl aria-label="Stream health" className="flex flex-wrap gap-x-7 gap-y-3 text-sm">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="text-muted">{name}</dt>
          <dd className="font-semibold tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface TimeProps {
  startsAt: string | null;
  zone: string | null;
  zones: string[];
}

export function TimeCard({ startsAt, zone, zones }: TimeProps): ReactElement {
  const saved = timeValuesOf(startsAt, zone);
  const { form, fields, isPending, error } = useZodForm(timeSchema, {
    id: TIME_FORM,
    intent: "time",
    defaultValue: saved,
  });
  return (
    <Card title="Time">
      <Form
        method="post"
        preventScrollReset
        className="grid grid-cols-1 gap-4"
        {...getFormProps(form)}
      >
        <input type="hidden" name="intent" value="time" />
        <EditGuard parts={TIME_PARTS} saved={saved} />
        <ClientId />
        <TimeFields
          fields={fields}
          zones={zones}
          isNew={!startsAt}
          label="Starts at"
          hint={TIME_HINT}
        />
        <Button look="secondary" busy={isPending && "Saving..."} className="justify-self-start">
          Save Time
        </Button>
        {error && <Toast isError message={error} />}
      </Form>
    </Card>
  );
}
