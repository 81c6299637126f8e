/**
 * For the words that say why a form was refused. Without JavaScript they come on a new page, which
 * `autofocus` scrolls to them. With it, React leaves the focus where it is.
 */
export const refusalProps = { role: "alert", tabIndex: -1, autoFocus: true } as const;

export const fieldErrorProps = {
  ...refusalProps,
  className: "mt-1.5 text-sm text-danger outline-none",
};
