/** Short names for the types that are generated from the server's OpenAPI description. */
import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Settings = Schemas["Settings"];
export type Flow = Schemas["Flow"];
export type FlowNode = NonNullable<Flow["nodes"]>[number];
export type ResponseNode = Schemas["ResponseNode"];
export type FormNode = Schemas["FormNode"];
export type ActionNode = Schemas["ActionNode"];
export type ConditionNode = Schemas["ConditionNode"];
export type KnowledgeNode = Schemas["KnowledgeNode"];
export type LlmNode = ResponseNode | KnowledgeNode | FormNode | ActionNode;
export type Slot = Schemas["BotSlot"];
export type NamedResponse = Schemas["Response"];
export type FieldType = Schemas["Catalog"]["field_types"][number];
export type FormField = Schemas["FormField"];
export type ScriptSwitch = Schemas["ScriptSwitch"];
export type Position = Schemas["Position"];
export type Mode = NonNullable<Schemas["PostProcessing"]["mode"]>;
export type TestDocument = Schemas["TestDocument"];
export type Problem = Schemas["Problem"];
export type Catalog = Schemas["Catalog"];
export type ChatEvent = Schemas["DevTurn"]["events"][number];
