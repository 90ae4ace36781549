import { canvas } from "./canvas";
import { chat } from "./chat";
import { code } from "./code";
import { content } from "./content";
import { conversations } from "./conversations";
import { handover } from "./handover";
import { insights } from "./insights";
import { integrations } from "./integrations";
import { knowledge } from "./knowledge";
import { localModel } from "./localModel";
import { models } from "./models";
import { parts } from "./parts";
import { rasa } from "./rasa";
import { redaction } from "./redaction";
import { replay } from "./replay";
import { responses } from "./responses";
import { scripts } from "./scripts";
import { secrets } from "./secrets";
import { studio } from "./studio";
import { team } from "./team";
import { tests } from "./tests";
import { widget } from "./widget";

export default {
  ...canvas,
  ...chat,
  ...code,
  ...content,
  ...conversations,
  ...handover,
  ...insights,
  ...integrations,
  ...knowledge,
  ...localModel,
  ...models,
  ...parts,
  ...rasa,
  ...redaction,
  ...replay,
  ...responses,
  ...scripts,
  ...secrets,
  ...studio,
  ...team,
  ...tests,
  ...widget,
};
