import { canvas } from "../canvas";
import { chat } from "../chat";
import { content } from "../content";
import { conversations } from "../conversations";
import { handover } from "../handover";
import { knowledge } from "../knowledge";
import { models } from "../models";
import { parts } from "../parts";
import { responses } from "../responses";
import { scripts } from "../scripts";
import { studio } from "../studio";
import { team } from "../team";
import { tests } from "../tests";

export default {
  ...canvas,
  ...chat,
  ...content,
  ...conversations,
  ...handover,
  ...knowledge,
  ...models,
  ...parts,
  ...responses,
  ...scripts,
  ...studio,
  ...team,
  ...tests,
};
