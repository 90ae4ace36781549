import { useRoute } from "wouter";
import { decodeReserved } from "../app/paths";

/** The flow, node or script that the URL names. */
export function useSelection(): { flow?: string; node?: string; script?: string } {
  const [, inFlow] = useRoute("/bots/:bot/flows/:flow/*?");
  const [, atNode] = useRoute("/bots/:bot/flows/:flow/nodes/:node");
  const [, inScript] = useRoute("/bots/:bot/scripts/*");
  return { flow: inFlow?.flow, node: atNode ? decodeReserved(atNode.node) : undefined, script: inScript?.["*"] };
}
