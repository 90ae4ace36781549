/** Only lazy screens may use these. */
import { code } from "../code";
import { insights } from "../insights";
import { integrations } from "../integrations";
import { localModel } from "../localModel";
import { rasa } from "../rasa";
import { redaction } from "../redaction";
import { replay } from "../replay";
import { secrets } from "../secrets";
import { widget } from "../widget";

export default {
  ...code,
  ...insights,
  ...integrations,
  ...localModel,
  ...rasa,
  ...redaction,
  ...replay,
  ...secrets,
  ...widget,
};
