export const KINDS = ["video", "comment", "line", "message", "person"] as const;

export const REASONS = {
  spam: "Spam or a scam",
  harassment: "Harassment or bullying",
  hate: "Hateful speech",
  violence: "Violence or danger",
  sexual: "Sexual content or child safety",
  copyright: "Copyright",
  other: "Something else",
};

export type Kind = (typeof KINDS)[number];
export type Reason = keyof typeof REASONS;

export const NOUNS: Record<Kind, string> = {
  video: "video",
  comment: "comment",
  line: "live chat message",
  message: "message",
  person: "person",
};

export const OWN_REPORTS_PATH = "/dashboard/reports";

export const standingPath = ({ username }: { username: string }): string =>
  `/moderation/people/${username}`;
