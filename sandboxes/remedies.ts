import { existsSync, readFileSync } from 'node:fs';
import { release } from 'node:os';

/** What decides how a host comes to have a sandbox. */
export interface Host {
  platform: NodeJS.Platform;
  wsl1: boolean;
  container: boolean;
  /** AppArmor keeps user namespaces from ordinary programs, as on Ubuntu 24.04. */
  restrictedByAppArmor: boolean;
}

const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

export function currentHost(): Host {
  return {
    platform: process.platform,
    // WSL 2 spells it in lower case.
    wsl1: release().endsWith('-Microsoft'),
    container: existsSync('/.dockerenv') || existsSync('/run/.containerenv'),
    restrictedByAppArmor: existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, 'utf8').trim() === '1',
  };
}

const DOCKER =
  'Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined ' +
  '--security-opt systempaths=unconfined. These weaken the container, so also give it --user, --memory and ' +
  '--pids-limit.';

const APPARMOR = [
  'AppArmor restricts user namespaces, as on Ubuntu 24.04. Allow them for bubblewrap:',
  '  sudo apt install apparmor-profiles',
  '  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/',
  '  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict',
  'Or, for every program on the host and so weaker: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0',
].join('\n');

/** What to do on a host where a jail failed with this message. */
export function remedyFor(host: Host, failure: string): string {
  if (host.platform === 'win32' || host.wsl1) return 'Run Rung under WSL 2 (wsl --install). WSL 1 has no namespaces.';
  if (host.platform !== 'linux') return `Run Rung in a Linux virtual machine, or in Docker. ${DOCKER}`;
  if (failure.includes('ENOENT')) return 'sudo apt install bubblewrap';
  if (failure.includes('Unknown option')) return 'Install bubblewrap 0.8 or later, as in Debian 12 or Ubuntu 24.04.';

  const remedies = [...(host.container ? [DOCKER] : []), ...(host.restrictedByAppArmor ? [APPARMOR] : [])];
  return (
    remedies.join('\n') ||
    'Rung needs a Linux kernel that gives ordinary users namespaces and seccomp. Check that ' +
      'user.max_user_namespaces and, where it exists, kernel.unprivileged_userns_clone are not 0 (sysctl), and that ' +
      'no systemd unit sets RestrictNamespaces.'
  );
}
