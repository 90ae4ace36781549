import { useRoute } from "wouter";
import { decodeReserved } from "../app/paths";

/** The flow, node, script or knowledge page that the URL names. */
export function useSelection(): { flow?: string; node?: string; script?: string; knowledge: boolean } {
  const [, inFlow] = useRoute("/bots/:bot/flows/:flow/*?");
  const [, atNode] = useRoute("/bots/:bot/flows/:flow/nodes/:node");
  const [, inScript] = useRoute("/bots/:bot/scripts/*");
  const [knowledge] = useRoute("/bots/:bot/knowledge");
  return {
    knowledge,
    flow: inFlow?.flow,
    node: atNode ? decodeReserved(atNode.node) : undefined,
    script: inScript?.["*"],
  };
}
