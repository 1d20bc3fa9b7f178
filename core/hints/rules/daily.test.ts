import { expect, test } from 'vitest';
import { occurrencesAround, readTimeOfDay } from './daily.js';
import { HOUR_MS } from './time.js';

test('a time of day is read as staff type it', () => {
  const typed = ['6pm', '6:30 P.M.', '18:00', '07:05', '9', 'noon', 'midnight', '24:00'];
  expect(typed.map(readTimeOfDay)).toEqual(['18:00', '18:30', '18:00', '07:05', '09:00', '12:00', '00:00', '00:00']);
  expect(() => readTimeOfDay('6')).toThrow('Add am or pm');
  for (const bad of ['', '25:00', '13pm', 'on', 'Friday 6pm']) expect(() => readTimeOfDay(bad)).toThrow('time of day');
});

test.for([
  ['America/New_York', '01:30', '2030-11-03', '2030-11-03T05:30Z'],
  ['America/New_York', '02:30', '2030-03-10', '2030-03-10T07:30Z'],
  ['America/Havana', '00:30', '2030-11-03', '2030-11-03T04:30Z'],
])('when the clocks change in %s, %s is one moment, whenever it is asked', ([zone, timeOfDay, day, moment]) => {
  for (let hours = -24; hours <= 24; hours += 0.5) {
    const around = occurrencesAround(timeOfDay, zone, Date.parse(moment) + hours * HOUR_MS);
    expect(around.filter(({ date }) => date === day)).toEqual([{ date: day, time: Date.parse(moment) }]);
  }
});
