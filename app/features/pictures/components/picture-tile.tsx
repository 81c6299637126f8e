import { Trash2, X } from "lucide-react";
import type { ReactElement } from "react";
import { picturePath, previewPath, type LibraryPicture } from "#app/features/pictures/picture.ts";
import { PostButton } from "#app/ui/button-form.tsx";
import { iconButtonClass } from "#app/ui/button.tsx";

export function PictureTile({ picture }: { picture: LibraryPicture }): ReactElement {
  const { id, fileName, width, height } = picture;
  return (
    <div className="relative">
      <a href={picturePath(id)} className="block rounded-xl">
        <img
          loading="lazy"
          src={previewPath(id)}
          alt=""
          className="aspect-4/3 w-full rounded-xl bg-raised object-cover"
        />
        <span className="mt-2 block truncate pr-11 text-sm font-medium">{fileName}</span>
        <span className="block text-sm text-muted">
          {width} × {height}
        </span>
      </a>
      {/* Deleting takes two presses, with or without a script. */}
      <details className="group">
        <summary
          aria-label={`Delete ${fileName}`}
          className={`${iconButtonClass} absolute right-0 -bottom-0.5 text-muted [&::-webkit-details-marker]:hidden`}
        >
          <Trash2 className="group-open:hidden" />
          <X className="not-group-open:hidden" />
        </summary>
        <div className="absolute inset-x-0 top-0 grid aspect-4/3 place-items-center rounded-xl bg-black/70">
          <PostButton fields={{ intent: "delete", pictureId: id }} look="danger" busy="Deleting...">
            Delete Picture
          </PostButton>
        </div>
      </details>
    </div>
  );
}
