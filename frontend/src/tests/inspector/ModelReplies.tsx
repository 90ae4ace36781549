import { Textarea } from "@mantine/core";
import { IconScissors } from "@tabler/icons-react";
import { t } from "i18next";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { Schemas } from "../../api/types";
import { within, type Editing } from "../../inspector/editing";
import { useNames } from "../../inspector/useNames";
import { IconButton } from "../../ui/IconButton";
import type { Step } from "../useTestEditing";
import { slotNames } from "./choices";
import { Keys, textKey, type KeyEditors } from "./Keys";
import { List, Values } from "./Rows";

type Reply = Schemas["ModelReply"];
type Call = Schemas["RecordedCall"];

const CUT = "¦";

function Chunks({ of, label }: { of: Editing<Reply>; label: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = (of.value.text ?? []).join(CUT);
  const store = (typed: string) => of.set({ text: typed.split(CUT) });

  function cut() {
    const at = box.current?.selectionStart ?? text.length;
    flushSync(() => store(text.slice(0, at) + CUT + text.slice(at)));
    box.current?.focus();
    box.current?.setSelectionRange(at + 1, at + 1);
  }

  return (
    <Textarea
      ref={box}
      aria-label={label}
      value={text}
      onChange={(event) => store(event.target.value)}
      rightSection={<IconButton size="sm" icon={IconScissors} label={t("tests.model.cut")} onClick={cut} />}
    />
  );
}

const callEditors = (of: Editing<Call>, names: string[]): KeyEditors<Call> => ({
  call: textKey(of, "call", "call"),
  arguments: {
    words: "arguments",
    first: { "": "" },
    input: (label) => <Values of={of} map="arguments" label={label} names={names} />,
  },
});

function ReplyKeys({ of }: { of: Editing<Reply> }) {
  const names = useNames(slotNames);
  const editors: KeyEditors<Reply> = {
    text: { words: "chunks", first: [""], input: (label) => <Chunks of={of} label={label} /> },
    ...callEditors(of, names),
    also: {
      words: "also",
      first: [{ call: "" }],
      input: (label) => (
        <List<Reply, Call> of={of} list="also" label={label} first={{ call: "" }} boxed>
          {(call, index) => {
            const editing = within(of, ["also", index], call);
            return <Keys of={editing} editors={callEditors(editing, names)} />;
          }}
        </List>
      ),
    },
    fails: textKey(of, "fails", "fails"),
  };
  return <Keys of={of} editors={editors} />;
}

export function ModelReplies({ of, label }: { of: Editing<Step>; label: string }) {
  return (
    <List<Step, Reply> of={of} list="model" label={label} first={{ text: [""] }} boxed>
      {(reply, index) => <ReplyKeys of={within(of, ["model", index], reply)} />}
    </List>
  );
}
