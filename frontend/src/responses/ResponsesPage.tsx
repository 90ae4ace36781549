import { followResponse, newResponse, usualVariation } from "../draft/responses";
import { ListEditor } from "../inspector/ListEditor";
import { NameInput } from "../inspector/NameInput";
import { useSettingsEditing } from "../inspector/useEditing";
import { useResponseNames } from "../inspector/useNames";
import { Sheet } from "../ui/Page";
import { UsedBy } from "./UsedBy";
import { Variations } from "./Variations";

export function ResponsesPage() {
  const names = useResponseNames();
  return (
    <div data-editor>
      <Sheet>
        <ListEditor
          of={useSettingsEditing()}
          list="responses"
          words="responses"
          look="folds"
          level="page"
          newItem={(others) => newResponse("response", others)}
          summary={(response) => <small>{usualVariation(response)?.text}</small>}
        >
          {(response) => (
            <>
              <NameInput of={response} names={names} follow={followResponse} />
              <UsedBy response={response.value.name} />
              <Variations of={response} level="inner" />
            </>
          )}
        </ListEditor>
      </Sheet>
    </div>
  );
}
