import type { ReactElement, ReactNode } from "react";

interface Props {
  title: string;
  /** `h1` where the card is the whole screen. */
  heading?: "h1" | "h2";
  description?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Card({
  title,
  heading: Heading = "h2",
  description,
  action,
  children,
}: Props): ReactElement {
  return (
    <section className="rounded-2xl border bg-surface p-5 md:p-6">
      <header className="mb-5 flex items-center justify-between gap-4">
        <div className="min-w-0">
          <Heading
            className={`font-semibold tracking-tight wrap-anywhere ${Heading === "h1" ? "text-xl" : "text-base"}`}
          >
            {title}
          </Heading>
          {description && <p className="mt-1 text-sm wrap-anywhere text-muted">{description}</p>}
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}
