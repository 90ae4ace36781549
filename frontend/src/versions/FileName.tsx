import { IconBook2, IconChecklist, IconFileCode, IconRoute, IconSettings } from "@tabler/icons-react";
import { t } from "i18next";
import { flowOfFile, knowledgeOfFile, scriptOfFile, testOfFile } from "../draft/files";
import classes from "./versions.module.css";

const KINDS = [
  { kind: "flows", Glyph: IconRoute, nameOf: flowOfFile },
  { kind: "scripts", Glyph: IconFileCode, nameOf: scriptOfFile },
  { kind: "knowledge", Glyph: IconBook2, nameOf: knowledgeOfFile },
  { kind: "tests", Glyph: IconChecklist, nameOf: testOfFile },
] as const;

export function describeFile(path: string) {
  const found = KINDS.find(({ nameOf }) => nameOf(path));
  if (!found) return { kind: "settings", Glyph: IconSettings, name: t("workspace.settings") } as const;
  return { ...found, name: found.nameOf(path) };
}

/** A file as authors know it. */
export function FileName({ path }: { path: string }) {
  const { Glyph, name = "" } = describeFile(path);
  const cut = name.lastIndexOf("/");
  return (
    <span className={classes.fileName} title={path}>
      <Glyph size={15} />
      <span>
        {cut > 0 && (
          <span data-folder>
            <bdi>{name.slice(0, cut)}</bdi>
          </span>
        )}
        <span>{name.slice(Math.max(cut, 0))}</span>
      </span>
    </span>
  );
}
