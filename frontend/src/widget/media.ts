/** Of a message's `image` or `attachment`. Anything else is shown as the text that it is. */
export const isHttps = (url: unknown): url is string => typeof url === "string" && /^https:\/\/\S+$/i.test(url);
