/** A test has a name for people, and a file that is named after it. */
import { t } from "i18next";
import type { TestDocument } from "../api/types";
import type { Files } from "../draft/files";
import { freeName } from "../draft/objects";
import { hasName } from "../draft/scripts";
import type { DraftStore } from "../draft/store";

export const titleOf = (file: string, test: TestDocument) => test.name || file;

/** Returns the new test's file. */
export function addTest(draft: DraftStore, name: string, test: TestDocument) {
  const words = name.toLowerCase().match(/[\p{L}\p{Nd}]+/gu) ?? ["test"];
  const stem = Array.from(words.join("_")).slice(0, 60).join("");
  const file = freeName(stem, (candidate) => hasName(draft.getState().files.tests, candidate));
  draft.edit((files) => (files.tests[file] = typeof test.unreadable === "string" ? test : { ...test, name }));
  return file;
}

/** Stricter than the server, which also takes what people name files by hand. */
export function fileFault(files: Files, file: string, from: string) {
  if (file === from) return undefined;
  if (!/^[\p{L}\p{Nd}_][\p{L}\p{Nd}_-]{0,79}(\/[\p{L}\p{Nd}_][\p{L}\p{Nd}_-]{0,79}){0,5}$/u.test(file))
    return t("tests.badFile");
  return hasName(files.tests, file) ? t("common.nameTaken") : undefined;
}
