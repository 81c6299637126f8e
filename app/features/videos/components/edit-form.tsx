import { getFormProps, getInputProps } from "@conform-to/react";
import { Form, Link } from "@remix-run/react";
import { Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { editFormSchema } from "#app/features/videos/schema.ts";
import type { Stakes } from "#app/features/videos/stakes.ts";
import { editPath, studioPath, type Video } from "#app/features/videos/video.ts";

import { Button, buttonClass } from "#app/ui/button.tsx";

import { TextArea, TextField, labelClass } from "#app/ui/fields.tsx";
import { PicturePicker } from "#app/ui/picture-picker.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";
import { AudienceFields, audienceOf, type Pricing } from "./audience-fields.tsx";
import { ScheduleFields, scheduleOf } from "./schedule-fields.tsx";
import { StakesChoice } from "./stakes-choice.tsx";
import { Thumbnail } from "./thumbnail.tsx";
import { VisibilityField } from "./visibility-field.tsx";

interface Props {
  video: Video;
  /** Changes when a new thumbnail has been saved, which clears the chosen file. */
  savedThumbnail: string | undefined;
  zones: string[];
  /** Null where there is no audience to choose. */
  pricing: Pricing | null;
  stakes: Stakes;
}

export function EditForm({ video, savedThumbnail, zones, pricing, stakes }: Props): ReactElement {
  const { title, description, paidDescription, visibility } = video;
  const canBePaid =
    pricing && (pricing.canCharge || video.audience !== "everyone" || paidDescription);
  const { form, fields, isPending, error } = useZodForm(editFormSchema, {
    intent: "save",
    defaultValue: {
      title,
      description,
      paidDescription,
      visibility,
      loadedVisibility: visibility,
      ...scheduleOf(video),
      ...(pricing && audienceOf(video, pricing.currency)),
    },
  });

  function preview(src: string | undefined): ReactElement {
    const thumbnail = src ? { src, srcSet: src, width: 16, height: 9 } : video.thumbnail;
    return (
      <div className="w-40">
        <Thumbnail video={{ thumbnail, durationSeconds: null }} sizes="160px" />
      </div>
    );
  }

  return (
    <Form
      method="post"
      encType="multipart/form-data"
      preventScrollReset
      className="grid grid-cols-1 gap-5"
      {...getFormProps(form)}
    >
      <input type="hidden" name="intent" value="save" />
      <input {...getInputProps(fields.loadedVisibility, { type: "hidden" })} />
      <TextField
        field={fields.title}
        label="Title"
        placeholder="Enter content title"
        dir="auto"
        required
      />
      <TextArea
        field={fields.description}
        label="Description"
        placeholder="Enter content description"
        rows={5}
        hint={`${canBePaid ? "Anyone who can find the video reads this, whether or not they have paid. " : ""}Lines that start with a time, from 0:00 on, become chapters.`}
      />
      {canBePaid && (
        <TextArea
          field={fields.paidDescription}
          label="For those with access"
          rows={3}
          hint="Only its members or buyers read this, so put their links and downloads here. If you make the video free, only you and its buyers still see it."
        />
      )}
      <VisibilityField field={fields.visibility} />
      {video.status === "streaming" ? (
        <p className="text-sm text-muted">
          A stream’s time is set on{" "}
          <Link to={studioPath(video.id)} className="link">
            the stream’s page
          </Link>
          .
        </p>
      ) : (
        <ScheduleFields video={video} fields={fields} zones={zones} />
      )}
      {pricing && <input {...getInputProps(fields.loadedAudience, { type: "hidden" })} />}
      {pricing && <AudienceFields video={video} fields={fields} pricing={pricing} />}
      <fieldset className="min-w-0">
        <legend className={labelClass}>Thumbnail</legend>
        <PicturePicker
          key={savedThumbnail}
          form={form}
          field={fields.thumbnail}
          label="Choose Picture"
          preview={preview}
        />
      </fieldset>
      <StakesChoice
        field={fields.despiteBuyers}
        stakes={stakes}
        hides={fields.visibility.value === "Private" || Boolean(fields.publishAt.value)}
      />
      <div className="flex flex-wrap justify-between gap-3 border-t pt-5">
        <Button busy={isPending && "Saving Changes..."}>Save Changes</Button>
        <Link to={`${editPath(video.id)}/delete`} className={buttonClass("quiet")}>
          <Trash2 /> Delete
        </Link>
      </div>
      {error && <Toast isError message={error} />}
    </Form>
  );
}
