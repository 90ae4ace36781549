import { canvas } from "./canvas";
import { chat } from "./chat";
import { code } from "./code";
import { content } from "./content";
import { parts } from "./parts";
import { scripts } from "./scripts";
import { studio } from "./studio";
import { tests } from "./tests";

export default { ...canvas, ...chat, ...code, ...content, ...parts, ...scripts, ...studio, ...tests };
