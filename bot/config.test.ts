import { expect, it } from 'vitest';
import { parseConfig } from './config.js';

it('treats an empty variable as unset', () => {
  expect(parseConfig({ DISCORD_TOKEN: ' ', RUNG_WAIT_SECONDS: '' })).toEqual(parseConfig({}));
  expect(parseConfig({})).toMatchObject({ discordToken: undefined, waitSeconds: 30, data: 'data' });
});

it('reads roles and numbers', () => {
  expect(parseConfig({ DISCORD_STAFF_ROLES: '12, Course staff,', RUNG_WAIT_SECONDS: '0' })).toMatchObject({
    discordStaffRoles: ['12', 'Course staff'],
    waitSeconds: 0,
  });
});

it('reads a choice in any case, and lists the choices for a wrong one', () => {
  expect(parseConfig({ RUNG_EMBEDDING: 'Both' }).embedding).toBe('both');
  expect(() => parseConfig({ RUNG_EMBEDDING: 'yes' })).toThrow(
    'RUNG_EMBEDDING must be one of carry, decode, both, script',
  );
});

it('names every variable that is wrong', () => {
  expect(() => parseConfig({ RUNG_WAIT_SECONDS: 'soon', RUNG_REVEAL_SHARE: '50' })).toThrow(
    /RUNG_WAIT_SECONDS must be a number.*RUNG_REVEAL_SHARE must be a share/s,
  );
});

it('reads a share as the manual writes it', () => {
  const shares = ['1/3', '25%', '0.5', '1', '0'].map((share) => parseConfig({ RUNG_REVEAL_SHARE: share }).revealShare);
  expect(shares).toEqual([1 / 3, 0.25, 0.5, 1, 0]);
  for (const share of ['3/2', '0/0', 'half']) expect(() => parseConfig({ RUNG_REVEAL_SHARE: share })).toThrow('1/3');
});
