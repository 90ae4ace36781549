/** Sends files one after another, and goes on while the author works elsewhere. */
import { t } from "i18next";
import { create } from "zustand";
import { api, forBot, unwrap } from "../api/client";
import { serial } from "../draft/serial";
import { knownFiles, refreshKnowledge } from "./queries";

export interface Picked {
  /** With the folders that it came in. */
  name: string;
  file: File;
}

interface Uploads {
  left: number;
  refusals: { bot: string; message: string }[];
  /** The files whose names were there already. */
  replaced: { bot: string; name: string }[];
}

export const useUploads = create<Uploads>(() => ({ left: 0, refusals: [], replaced: [] }));
const inTurn = serial();

addEventListener("beforeunload", (event) => useUploads.getState().left && event.preventDefault());

async function send(bot: string, { name, file }: Picked, maxBytes: number) {
  if (file.size > maxBytes) throw new Error(t("knowledge.tooLarge", { most: maxBytes / 2 ** 20 }));
  const form = new FormData();
  form.set("name", name);
  form.set("file", file, "upload");
  const request = { ...forBot(bot), body: { name, file: name }, bodySerializer: () => form };
  return (await unwrap(api.POST("/api/editor/bots/{bot}/knowledge", request))).name;
}

export function upload(bot: string, picked: Picked[], folder: string, maxBytes: number) {
  // Folders bring their systems' hidden files along.
  const wanted = picked.filter(({ name }) => !/\/(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(name));
  const present = new Set(knownFiles(bot)?.map(({ name }) => name));
  // What is still being sent has notices that the author may not have seen.
  useUploads.setState(({ left }) => ({ left: left + wanted.length, ...(!left && { refusals: [], replaced: [] }) }));
  for (const { name: own, file } of wanted) {
    const name = folder ? `${folder}/${own}` : own;
    void inTurn(async () => {
      try {
        const stored = await send(bot, { name, file }, maxBytes);
        if (present.has(stored))
          useUploads.setState(({ replaced }) => ({ replaced: [...replaced, { bot, name: stored }] }));
      } catch (error) {
        const cause = (error as Error).message;
        const message = cause.startsWith(name) ? cause : `${name}: ${cause}`;
        useUploads.setState(({ refusals }) => ({ refusals: [...refusals, { bot, message }] }));
      }
      useUploads.setState(({ left }) => ({ left: left - 1 }));
      void refreshKnowledge(bot);
    });
  }
}

export const chosenFiles = (files: File[]): Picked[] =>
  files.map((file) => ({ name: file.webkitRelativePath || file.name, file }));

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return found;
    found.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const each = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : Promise.resolve(chosenFiles(file ? [file] : []));
  });
  return (await Promise.all(each)).flat();
}
