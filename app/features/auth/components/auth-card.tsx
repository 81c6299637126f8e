import type { ReactElement, ReactNode } from "react";

interface Props {
  title: string;
  intro: string;
  footer?: ReactNode;
  children?: ReactNode;
}

export function AuthCard({ title, intro, footer, children }: Props): ReactElement {
  return (
    <div className="mx-auto max-w-md px-4 pt-8 md:pt-14">
      <section className="grid gap-5 rounded-3xl md:border md:bg-surface md:p-8">
        <header>
          <h1 className="text-2xl font-bold tracking-tight">{title}</h1>
          <p className="mt-1.5 text-sm wrap-anywhere text-muted">{intro}</p>
        </header>
        {children}
      </section>
      {footer && <p className="mt-6 text-center text-sm text-muted">{footer}</p>}
    </div>
  );
}
