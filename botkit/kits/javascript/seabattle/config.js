// Where to connect, and as whom.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";

import { Metadata, credentials } from "@grpc/grpc-js";

const NOT_SOURCE_FOLDERS = ["__pycache__", "venv", "build", "node_modules", "target"];
const NOT_SOURCE_EXTENSIONS = [".log", ".pyc", ".class", ".exe", ".o", ".obj"];

/** @type {(name: string) => string} */
const env = (name) => process.env[`SEABATTLE_${name}`]?.trim() ?? "";

/** @type {(data: string | Buffer) => string} */
const sha256 = (data) => createHash("sha256").update(data).digest("hex");

/** The SEABATTLE_ variables. The constructor throws if they are unusable. */
export class Config {
  constructor() {
    this.addr = env("ADDR") || "127.0.0.1:7070";
    if (!/^(tls:\/\/)?[^/\s]+:\d+$/.test(this.addr)) {
      throw new Error(`SEABATTLE_ADDR is "${this.addr}", but must be host:port or tls://host:port`);
    }
    const tables = env("TABLES") || "1";
    if (!/^\d{1,9}$/.test(tables)) {
      throw new Error(`SEABATTLE_TABLES is "${tables}", but must be a number of games to play at once`);
    }
    if (/[^ -~]/.test(env("TOKEN"))) {
      throw new Error("SEABATTLE_TOKEN holds a line break or a character outside ASCII: copy it again");
    }
    this.target = this.addr.replace("tls://", "");
    this.credentials = this.target === this.addr ? credentials.createInsecure() : credentials.createSsl(roots(env("CA")));
    this.metadata = new Metadata();
    if (env("TOKEN")) this.metadata.set("authorization", `Bearer ${env("TOKEN")}`);
    const script = process.argv[1];
    this.hello = {
      name: basename(dirname(script)),
      version: env("VERSION") || version(script),
      ladder: env("LADDER"),
      tables: Number(tables),
    };
  }
}

/** @param {string} path */
function roots(path) {
  if (!path) return null;
  if (!existsSync(path)) throw new Error(`SEABATTLE_CA: cannot read ${path}: no such file`);
  const text = readFileSync(path);
  if (!text.includes("-----BEGIN CERTIFICATE-----")) throw new Error(`SEABATTLE_CA: ${path} holds no PEM certificate`);
  return text;
}

/**
 * Hashes the bot's folder as the seabattle command does, or the script if it lies in no bot's folder.
 * @param {string} script
 */
function version(script) {
  const folder = dirname(script);
  const names = existsSync(join(folder, "bot.toml")) ? sources(folder) : [basename(script)];
  const lines = names.sort().map((name) => `${name}\0${sha256(readFileSync(join(folder, name)))}\n`);
  return sha256(lines.join("")).slice(0, 12);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sources(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (name.startsWith(".")) return [];
    if (entry.isFile()) return NOT_SOURCE_EXTENSIONS.includes(extname(name)) ? [] : [name];
    if (!entry.isDirectory() || NOT_SOURCE_FOLDERS.includes(name)) return [];
    return sources(join(folder, name)).map((inner) => `${name}/${inner}`);
  });
}
