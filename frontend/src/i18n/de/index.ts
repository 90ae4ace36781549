import { canvas } from "./canvas";
import { chat } from "./chat";
import { code } from "./code";
import { content } from "./content";
import { knowledge } from "./knowledge";
import { localModel } from "./localModel";
import { models } from "./models";
import { parts } from "./parts";
import { redaction } from "./redaction";
import { scripts } from "./scripts";
import { secrets } from "./secrets";
import { studio } from "./studio";
import { tests } from "./tests";

export default {
  ...canvas,
  ...chat,
  ...code,
  ...content,
  ...knowledge,
  ...localModel,
  ...models,
  ...parts,
  ...redaction,
  ...scripts,
  ...secrets,
  ...studio,
  ...tests,
};
