import type { LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { MESSAGES_A_PAGE, NO_CHAT } from "#app/features/messages/chat.ts";
import { findHistory } from "#app/features/messages/queries.server.ts";
import { beforeAt } from "#app/features/messages/schema.ts";
import { reportPath } from "#app/features/profiles/paths.ts";
import { errorResponse, orNotFound } from "#app/platform/responses.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Rows } from "#app/ui/rows.tsx";

export const meta = titled("Report or Block");

export async function loader(args: LoaderFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const range = { before: beforeAt(args.request.url), size: MESSAGES_A_PAGE };
  const { chat, messages } = orNotFound(await findHistory(db, args.params.id, range), NO_CHAT);
  if (chat.isDeleted) throw errorResponse(404, "User not found");
  return {
    person: chat.otherUser,
    firstSeq: messages[0]?.seq ?? 1,
    messages: messages
      .filter(({ senderId }) => senderId !== viewer.id)
      .map(({ _id, messageText }) => ({ id: _id, text: messageText }))
      .reverse(),
  };
}

export default function ChooseMessage() {
  const { person, firstSeq, messages } = useLoaderData<typeof loader>();
  return (
    <div className="mx-auto max-w-xl px-4 pt-6 md:pt-10">
      <Card
        heading="h1"
        title="Report or block"
        description={`Report one of the messages from ${person.fullName}, or block or report them.`}
      >
        <Link to={reportPath("person", person.id)} className={buttonClass("secondary", "mb-5")}>
          Block or report this person
        </Link>
        <Rows items={messages} empty="None of these messages is from them.">
          {({ id, text }) => (
            <>
              <p id={id} dir="auto" className="line-clamp-3 min-w-0 text-sm typed">
                {text}
              </p>
              <Link
                to={reportPath("message", id)}
                aria-describedby={id}
                className={buttonClass("secondary")}
              >
                Report
              </Link>
            </>
          )}
        </Rows>
        {firstSeq > 1 && (
          <Link to={`?before=${firstSeq}`} rel="next" className={buttonClass("quiet", "mt-5")}>
            Older messages
          </Link>
        )}
      </Card>
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load messages" />;
}
