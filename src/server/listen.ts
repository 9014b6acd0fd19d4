import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import os from 'node:os';
import { errorCode, Fault } from '../diagnostics/fault.js';

const DEFAULT_PORT = 4747;
const PORTS_TO_TRY = 100;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host).toLowerCase();
const isEverywhere = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** The machine's addresses on its networks, if the server listens on them all. */
function networkHosts(host: string): os.NetworkInterfaceInfo[] {
  return isEverywhere(host) ? Object.values(os.networkInterfaces()).flatMap((each) => each ?? []) : [];
}

/** Whether a Host header names this server. A web page that points its own name at this machine must read nothing. */
export function isOwnHost(header: string | undefined, host: string): boolean {
  const name = header?.toLowerCase().replace(/:\d*$/, '') ?? '';
  const machine = isEverywhere(host) ? [os.hostname(), `${os.hostname()}.local`] : [];
  const own = [host, ...machine, ...networkHosts(host).map(({ address }) => address)];
  return LOOPBACK.includes(name) || own.map(inUrl).includes(name);
}

function refusal(error: unknown, host: string, port: number): Fault {
  const code = errorCode(error);
  if (code === 'EADDRINUSE') return new Fault(`Port ${port} is in use. Choose another with --port, or leave that out.`);
  if (code === 'EACCES') return new Fault(`The system does not allow port ${port}. Choose another with --port.`);
  return new Fault(`Cannot listen on ${host}. Give --host an address of this machine, or leave it out.`);
}

/** Gives the server's addresses, the one for this machine first. Without `port` it takes the first free one. */
export async function listen(server: Server, host: string, port?: number): Promise<string[]> {
  // Node takes an empty host to mean every network.
  if (!host.trim()) throw new Fault('--host is empty. Give an address of this machine, or leave it out.');
  for (let next = port ?? DEFAULT_PORT; !server.listening; next++) {
    try {
      await once(server.listen(next, host), 'listening');
    } catch (error) {
      // Windows refuses the ports that it keeps for itself.
      const isTaken = ['EADDRINUSE', 'EACCES'].includes(errorCode(error) ?? '');
      if (!isTaken || port !== undefined || next >= DEFAULT_PORT + PORTS_TO_TRY) throw refusal(error, host, next);
    }
  }
  const others = networkHosts(host).filter(({ internal, family }) => !internal && family === 'IPv4');
  const hosts = [isEverywhere(host) ? '127.0.0.1' : host, ...others.map(({ address }) => address)];
  return hosts.map((each) => `http://${inUrl(each)}:${(server.address() as AddressInfo).port}/`);
}
