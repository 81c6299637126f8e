import { Link } from "@remix-run/react";
import { Bell, BellRing } from "lucide-react";
import type { ReactElement } from "react";
import { LoginLink } from "#app/features/auth/components/login-link.tsx";
import type { Person } from "#app/features/auth/person.server.ts";
import type { Announcement } from "#app/features/videos/announcements.server.ts";
import { editPath, studioPath, watchPath } from "#app/features/videos/video.ts";
import { Toggle } from "#app/ui/button-form.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { LocalTime } from "#app/ui/time.tsx";
import { Thumbnail } from "./thumbnail.tsx";

interface Props {
  creator: Person;
  viewer: Person | null;
}

function Action({
  announcement,
  creator,
  viewer,
}: Props & { announcement: Announcement }): ReactElement {
  const className = buttonClass("secondary", "mt-2.5 max-sm:px-4");
  const remind = (
    <>
      <Bell /> Remind me
    </>
  );
  if (!viewer) return <LoginLink className={className}>{remind}</LoginLink>;
  if (viewer.id === creator.id)
    return (
      <Link
        to={(announcement.isStream ? studioPath : editPath)(announcement.id)}
        className={className}
      >
        Edit
      </Link>
    );
  return (
    <Toggle
      fields={{ intent: "remind", videoId: announcement.id }}
      isOn={announcement.hasReminder}
      button={(isOn) => ({
        className,
        children: isOn ? (
          <>
            <BellRing className="text-link" /> Reminder set
          </>
        ) : (
          remind
        ),
      })}
    />
  );
}

export function Announcements({
  announcements,
  ...people
}: Props & { announcements: Announcement[] }): ReactElement {
  return (
    <ul className="grid grid-cols-1 gap-3">
      {announcements.map((announcement) => (
        <li
          key={announcement.id}
          className="flex items-center gap-3 rounded-2xl border bg-surface p-3 md:gap-5"
        >
          <div className="w-2/5 max-w-56 shrink-0">
            <Thumbnail video={{ ...announcement, durationSeconds: null }} sizes="224px" />
          </div>
          <div className="min-w-0">
            <p className="line-clamp-2 leading-snug font-semibold typed">
              {announcement.isStream ? (
                <Link to={watchPath(announcement.id)} className="hover:underline">
                  {announcement.title}
                </Link>
              ) : (
                announcement.title
              )}
            </p>
            <p className="mt-0.5 text-sm text-muted">
              {announcement.isStream && (announcement.isLate ? "Was due " : "Goes live ")}
              <LocalTime time={announcement.publishAt} />
            </p>
            <Action announcement={announcement} {...people} />
          </div>
        </li>
      ))}
    </ul>
  );
}
