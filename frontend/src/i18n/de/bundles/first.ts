import { access } from "../access";
import { canvas } from "../canvas";
import { chat } from "../chat";
import { content } from "../content";
import { handover } from "../handover";
import { knowledge } from "../knowledge";
import { models } from "../models";
import { parts } from "../parts";
import { responses } from "../responses";
import { scripts } from "../scripts";
import { studio } from "../studio";
import { testRuns } from "../testRuns";

export default {
  ...access,
  ...canvas,
  ...chat,
  ...content,
  ...handover,
  ...knowledge,
  ...models,
  ...parts,
  ...responses,
  ...scripts,
  ...studio,
  ...testRuns,
};
