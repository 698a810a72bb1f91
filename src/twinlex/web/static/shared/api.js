import { hasString, locale, t } from "./i18n.js";

/** An address under /api. A list repeats its parameter, and empty values are left out. */
export function address(path, parameters = {}) {
  const url = new URL(`../../api/${path}`, import.meta.url);
  url.search = queryString(parameters);
  return url.href;
}

export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
}

export async function request(path, { parameters, body, key, ...options } = {}) {
  const headers = {
    ...(body && { "content-type": "application/json" }),
    ...(key && { authorization: `Bearer ${key}` }),
  };
  let response;
  try {
    response = await fetch(address(path, parameters), { ...options, headers, body: JSON.stringify(body) });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(t("offline"));
  }
  if (response.ok) return response;
  throw problem(response.status, (await response.json().catch(() => ({}))).detail);
}

/** The server explains itself in English. Pages check what users type, so that this is rarely all there is to say. */
export function problem(status, detail) {
  const usual = hasString(`status.${status}`) ? t(`status.${status}`) : t("status.other", String(status));
  const translated = status === 422 && detail ? `${usual} (${detail})` : usual;
  return Object.assign(new Error(locale === "en" && status !== 401 ? (detail ?? usual) : translated), { status });
}

export const json = async (path, options) => (await request(path, options)).json();

export const post = (path, body, signal) => json(path, { method: "POST", body, signal });

export const get = (path, parameters, signal) => json(path, { parameters, signal });
