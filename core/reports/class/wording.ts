/** The class view in words, for chat and the terminal. Nothing here names a student or quotes one. */
import { counted, inline, type Part, type Reply, say, text } from '../../common/index.js';
import type { ClassGroup, ClassReport } from './report.js';

/** Whether Rung has had nothing of use to say to the group, so that only staff can help. */
export const needsStaff = ({ kind }: ClassGroup): boolean => kind !== 'mistake' && kind !== 'unnamed';

/** Such as `5 in the last hour, 2 in the hour before`. */
export function describeTrend({ trend }: ClassGroup, { window }: Pick<ClassReport, 'window'>): string {
  return `${trend.recent} in the last ${window}, ${trend.before} in the ${window} before`;
}

/** One line. The trend is told only where there is one. */
export function describeGroup(group: ClassGroup, report: Pick<ClassReport, 'window'>): Part[] {
  const { problem, summary, students, gotPast, trend } = group;
  const past = gotPast === null ? '' : `, ${gotPast} got past it`;
  const direction = { rising: 'Rising', falling: 'Falling', steady: null }[trend.direction];
  const moving = direction ? ` ${direction}: ${describeTrend(group, report)}.` : '';
  return [inline(problem), `: ${summary}. ${counted(students, 'student')}${past}.${moving}`];
}

/** The largest `limit` groups of mistakes, and as many of those that need staff. `linksOf` ends each one's line. */
export function describeClass(report: ClassReport, limit: number, linksOf = (_: ClassGroup): Part[] => []): Reply {
  const { period, students, submissions, groups } = report;
  const opening = say(`${period}: ${counted(students, 'student')} had ${counted(submissions, 'program')} run.`);
  if (groups.length === 0) return [...opening, text('Nobody was stuck.')];

  function section(title: string, members: ClassGroup[]): Reply {
    if (members.length === 0) return [];
    const lines = members
      .slice(0, limit)
      .map((group, i) => text(`${i + 1}. `, ...describeGroup(group, report), ...linksOf(group)));
    const rest = members.length > limit ? say(`And ${counted(members.length - limit, 'more group')}.`) : [];
    return [text(title), ...lines, ...rest];
  }

  const mistakes = groups.filter((group) => !needsStaff(group));
  return [
    ...opening,
    ...section('Mistakes:', mistakes),
    ...section('Where staff are needed:', groups.filter(needsStaff)),
  ];
}
