import { useDraft } from "../workspace/context";
import { NewFlowDialog } from "../workspace/NewFlowDialog";
import { Finder } from "./Finder";
import { ReportCard } from "./ReportCard";
import { ShortcutsDialog } from "./ShortcutsDialog";
import { openDialog, useOverlays } from "./store";

const close = () => openDialog(undefined);

export default function Overlays() {
  const { dialog, question, report } = useOverlays();
  const applies = useDraft(({ files }) => report?.applies?.(files) ?? true);
  return (
    <>
      {dialog === "palette" && <Finder key={question?.prompt} question={question} onClose={close} />}
      {dialog === "shortcuts" && <ShortcutsDialog onClose={close} />}
      {dialog === "newFlow" && <NewFlowDialog onClose={close} />}
      {report && applies && <ReportCard report={report} />}
    </>
  );
}
