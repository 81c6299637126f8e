import { z } from "zod";
import { MAX_FULL_NAME } from "#app/features/auth/schema.ts";
import { AVATAR_MEGABYTES, pictureFile, requiredText, text } from "#app/lib/fields.ts";

const BOTH_REQUIRED = "Full name and username are required";

export const profileSchema = z.object({
  fullName: requiredText({ label: "Full name", max: MAX_FULL_NAME }, BOTH_REQUIRED),
  username: requiredText({ label: "Username", max: 30 }, BOTH_REQUIRED)
    .toLowerCase()
    .min(3, "Username must be at least 3 characters")
    .regex(/^[a-z0-9_]*$/, "Username can have only the letters a to z, digits and _"),
  description: text({ label: "Description", max: 1000 }).optional(),
});

export const avatarSchema = z.object({ profilePicture: pictureFile("Picture", AVATAR_MEGABYTES) });

export const profileFormSchema = profileSchema.extend(avatarSchema.partial().shape);

export const PROFILE_PARTS = {
  fullName: "Full name",
  username: "Username",
  description: "Description",
};

export const searchSchema = z.object({ query: text({ label: "The search query", max: 100 }) });
