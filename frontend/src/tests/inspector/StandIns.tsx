import { NumberInput, Textarea } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../../api/types";
import type { Files } from "../../draft/files";
import { bindText } from "../../inspector/bind";
import { within, type Editing } from "../../inspector/editing";
import { useHasServer, useNames } from "../../inspector/useNames";
import { useDraft } from "../../workspace/context";
import { placedNodes, slotNames, standInPlaces } from "./choices";
import { Keys, textKey, type KeyEditors } from "./Keys";
import { Entries, List, Texts, Values } from "./Rows";

type StandIn = Schemas["StandIn"];
type Answer = Schemas["StandInAnswer"];

function Request({ of }: { of: Editing<Schemas["ExpectedRequest"]> }) {
  return (
    <Keys
      of={of}
      editors={{
        method: { ...textKey(of, "method", "method"), first: "GET" },
        url: textKey(of, "url", "url"),
        headers: {
          words: "headers",
          first: { "": "" },
          input: (label) => <Values of={of} map="headers" label={label} />,
        },
        body: { words: "body", first: { "": "" }, input: (label) => <Values of={of} map="body" label={label} /> },
      }}
    />
  );
}

/** An action of the server goes by its own name, and may be one that the bot names nowhere. */
function typeOf(files: Files, name: string) {
  const type = placedNodes(files).find(({ place, node }) => place === name || node.id === name)?.node.type;
  if (type === "action" || type === "http") return type;
  return name && files.settings.action_server ? "server_action" : undefined;
}

function StandInKeys({ of, name, isLater }: { of: Editing<StandIn>; name: string; isLater?: boolean }) {
  const slots = useNames(slotNames);
  const type = useDraft(({ files }) => typeOf(files, name));
  const [notAction, notHttp] = [!type || type === "http", !type || type === "action"];
  const editors: KeyEditors<StandIn> = {
    slots: {
      words: "set_slots",
      hidden: notAction,
      first: { "": "" },
      input: (label) => <Values of={of} map="slots" label={label} names={slots} />,
    },
    says: {
      words: "says",
      hidden: notAction,
      first: [""],
      input: (label) => <Texts of={of} list="says" label={label} />,
    },
    status: {
      words: "status",
      hidden: notHttp,
      first: 200,
      input: (label) => (
        <NumberInput
          aria-label={label}
          allowDecimal={false}
          maxLength={3}
          value={of.value.status || ""}
          onChange={(typed) => of.set({ status: Number(typed) })}
        />
      ),
    },
    data: {
      words: "data",
      hidden: notHttp,
      first: "{}",
      input: (label) => (
        <Textarea className="mono" aria-label={label} {...bindText(of, "data", "")} error={of.errorAt("json")} />
      ),
    },
    text: { ...textKey(of, "text", "text"), hidden: notHttp },
    request: {
      words: "request",
      hidden: notHttp,
      first: { url: "" },
      input: () => <Request of={within(of, ["request"], of.value.request ?? {})} />,
    },
    fails: textKey(of, "fails", "fails"),
    then: {
      words: "then",
      hidden: isLater,
      first: [{}],
      input: (label) => (
        <List<StandIn, Answer> of={of} list="then" label={label} first={{}} boxed>
          {(answer, index) => <StandInKeys of={within(of, ["then", index], answer)} name={name} isLater />}
        </List>
      ),
    },
  };
  return <Keys of={of} editors={editors} />;
}

type Holder = Pick<Schemas["Step"], "stand_ins">;

export function StandIns({ of, label }: { of: Editing<Holder>; label: string }) {
  const hasServer = useHasServer();
  const places = useNames(standInPlaces);
  return (
    <Entries<Holder, StandIn>
      of={of}
      map="stand_ins"
      label={label}
      nameLabel={t(hasServer ? "tests.step.nodeOrAction" : "tests.step.node")}
      names={places}
      first={{}}
      boxed
    >
      {(standIn, name) => <StandInKeys of={within(of, ["stand_ins", name], standIn)} name={name} />}
    </Entries>
  );
}
