import { NumberInput, Textarea } from "@mantine/core";
import { t } from "i18next";
import type { Schemas } from "../../api/types";
import { bindText } from "../../inspector/bind";
import { within, type Editing } from "../../inspector/editing";
import { useNames } from "../../inspector/useNames";
import { useDraft } from "../../workspace/context";
import { placedNodes, slotNames, standInPlaces } from "./choices";
import { Keys, textKey, type KeyEditors } from "./Keys";
import { Entries, Texts, Values } from "./Rows";

type StandIn = Schemas["StandIn"];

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

function StandInKeys({ of, name }: { of: Editing<StandIn>; name: string }) {
  const slots = useNames(slotNames);
  const type = useDraft(
    ({ files }) => placedNodes(files).find(({ place, node }) => place === name || node.id === name)?.node.type,
  );
  const [notAction, notHttp] = [type !== "action", type !== "http"];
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
  };
  return <Keys of={of} editors={editors} />;
}

type Holder = Pick<Schemas["Step"], "stand_ins">;

export function StandIns({ of, label }: { of: Editing<Holder>; label: string }) {
  const places = useNames(standInPlaces);
  return (
    <Entries<Holder, StandIn>
      of={of}
      map="stand_ins"
      label={label}
      nameLabel={t("tests.step.node")}
      names={places}
      first={{}}
      boxed
    >
      {(standIn, name) => <StandInKeys of={within(of, ["stand_ins", name], standIn)} name={name} />}
    </Entries>
  );
}
