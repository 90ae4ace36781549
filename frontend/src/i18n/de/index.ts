import first from "./bundles/first";
import later from "./bundles/later";

export default { ...first, ...later };
