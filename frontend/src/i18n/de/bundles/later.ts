/** Only lazy screens may use these. */
import { code } from "../code";
import { conversations } from "../conversations";
import { insights } from "../insights";
import { integrations } from "../integrations";
import { localModel } from "../localModel";
import { rasa } from "../rasa";
import { redaction } from "../redaction";
import { replay } from "../replay";
import { secrets } from "../secrets";
import { team } from "../team";
import { tests } from "../tests";
import { trials } from "../trials";
import { widget } from "../widget";

export default {
  ...code,
  ...conversations,
  ...insights,
  ...integrations,
  ...localModel,
  ...rasa,
  ...redaction,
  ...replay,
  ...secrets,
  ...team,
  ...tests,
  ...trials,
  ...widget,
};
