import { MessageCircle } from "lucide-react";
import { EmptyState } from "#app/ui/empty-state.tsx";

export default function NoChatChosen() {
  return (
    <>
      <div data-theme="dark" className="h-16 shrink-0 border-b bg-page" />
      <div className="my-auto pb-16">
        <EmptyState icon={MessageCircle} title="Select a conversation to start chatting" />
      </div>
    </>
  );
}
