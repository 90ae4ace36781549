import { paths } from "../app/paths";

export const historyPath = (bot: string, file: string) =>
  `${paths.versions(bot)}/files/${file.split("/").map(encodeURIComponent).join("/")}`;
export const apiPath = (bot: string) => `${paths.versions(bot)}/api`;
