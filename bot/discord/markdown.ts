import { type Block, type Part, type Reply, showControls } from '../../core/common/index.js';

/** A zero-width space. Code has no escapes in Discord's Markdown, so backticks can only be kept apart. */
const GAP = '\u200b';

/** Writes a reply in Discord's Markdown, so that every string in it reads as itself. */
export function toMarkdown(reply: Reply): string {
  return reply.map(blockMarkdown).join('\n');
}

function blockMarkdown(block: Block): string {
  if (block.kind === 'code') return `\`\`\`${block.language}\n${partBackticks(showControls(block.text))}\n\`\`\``;
  return joinProse(block.parts)
    .map((part) => (typeof part === 'string' ? escapeProse(part) : (link(part) ?? inlineCode(part.code))))
    .join('');
}

/** Markup can form across neighbouring strings, and neighbouring code spans would run their backticks together. */
function joinProse(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts.filter((each) => each !== '')) {
    const last = joined.at(-1);
    if (typeof last === 'string' && typeof part === 'string') joined[joined.length - 1] = last + part;
    else if (typeof last === 'object' && typeof part === 'object') joined.push(GAP, part);
    else joined.push(part);
  }
  return joined;
}

// discord.js's escapeMarkdown leaves unpaired marks, mentions, quotes and bare links alone.
function escapeProse(text: string): string {
  return showControls(text)
    .replace(/[\\*_~`|<>[\]#]|:(?=\S)/g, '\\$&')
    .replace(/^(\s*)-/gm, '$1\\-')
    .replace(/^(\s*\d+)\.(?=\s)/gm, '$1\\.')
    .replaceAll('@', `@${GAP}`);
}

/** Angle brackets keep Discord from fetching an address for a preview. An id from the other platform is no link. */
function link({ code, channel, account, link }: Exclude<Part, string>): string | undefined {
  if (link) return `<${code}>`;
  if (!/^\d{17,20}$/.test(code)) return undefined;
  return channel ? `<#${code}>` : account && `<@${code}>`;
}

function inlineCode(code: string): string {
  const shown = showControls(code).replaceAll('\n', '\\n') || GAP;
  return shown.includes('`') ? `\`\` ${partBackticks(shown)} \`\`` : `\`${shown}\``;
}

function partBackticks(code: string): string {
  return code.replace(/`(?=`)/g, `\`${GAP}`);
}
