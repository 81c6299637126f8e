import { getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import { closingSchema } from "#app/features/billing/schema.ts";
import type { OwnTier } from "#app/features/billing/tiers.server.ts";
import { formatCount } from "#app/lib/format.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { RadioGroup, type Option } from "#app/ui/radio-group.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

function homesForVideos({ rank }: OwnTier, onSale: OwnTier[]): Option[] {
  const lower = onSale.filter((other) => other.rank < rank);
  const higher = onSale.find((other) => other.rank > rank);
  return [
    ...lower.map(({ id, name }) => ({ value: id, label: `Members, from ${name} up` })),
    {
      value: "next",
      label: "The next tier that I add",
      effect: "Until then they stay where they are.",
    },
    {
      value: "stay",
      label: higher ? `Its own members, and those from ${higher.name} up` : "Its own members only",
      effect: "They stay where they are. A cheaper tier will not unlock them.",
    },
    { value: "everyone", label: "Everyone", effect: "They become free to watch." },
  ];
}

const FATES_OF_MEMBERS: Option[] = [
  { value: "keep", label: "Keep them", effect: "They stay members, and go on paying." },
  {
    value: "end",
    label: "End their memberships now",
    effect: "They are told, and their unused days are refunded out of your earnings.",
  },
];

/** Archives a tier, or deals with what an archived one still has. */
export function ClosingForm({ tier, onSale }: { tier: OwnTier; onSale: OwnTier[] }): ReactElement {
  const { form, fields, isPending, error } = useZodForm(closingSchema, {
    intent: "archive",
    defaultValue: {
      members: "keep",
      videosGo: tier.awaitsSuccessor ? "next" : tier.isArchived ? "stay" : undefined,
    },
  });

  return (
    <Form method="post" className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="archive" />
      <FormError error={error} />
      {tier.videoCount > 0 && (
        <RadioGroup
          field={fields.videosGo}
          legend={`Who gets its ${formatCount(tier.videoCount, "video")}?`}
          options={homesForVideos(tier, onSale)}
        />
      )}
      {tier.memberCount > 0 && !tier.isEnded && (
        <RadioGroup
          field={fields.members}
          legend={`What happens to its ${formatCount(tier.memberCount, "member")}?`}
          options={FATES_OF_MEMBERS}
        />
      )}
      <Button look="danger" busy={isPending && "Saving..."} className="justify-self-start">
        {tier.isArchived ? "Confirm" : "Archive Tier"}
      </Button>
    </Form>
  );
}
