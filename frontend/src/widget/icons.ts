export const CHAT = "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4M8 9h8M8 12.5h5";
export const DOWN = "M6 9.5l6 6 6-6";
export const CLOSE = "M6 6l12 12M18 6L6 18";
export const SEND = "M12 19V5M6 11l6-6 6 6";
export const NEW = "M11 5H7a3 3 0 0 0-3 3v9a3 3 0 0 0 3 3h9a3 3 0 0 0 3-3v-4M18 3l3 3-8 8-4 1 1-4z";
export const KEYS =
  "M5 6h14a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2M7.5 10h.1M12 10h.1M16.5 10h.1M8 14h8";
export const EYE = "M2.5 12q3.5-6.5 9.5-6.5t9.5 6.5q-3.5 6.5-9.5 6.5T2.5 12M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0";
export const FILE = "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zv5h5M9 13h6M9 17h4";
export const PERSON = "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 21a7 6 0 0 1 14 0";
export const SHIELD = "M12 3l8 3v6q0 6-8 9-8-3-8-9V6zM9 12l2 2 4-4";
