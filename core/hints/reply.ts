/** A reply as any platform can show it. Every string is literal text: renderers escape it, nothing here is markup. */
export type Reply = Block[];

export type Block = { kind: 'text'; parts: Part[] } | { kind: 'code'; language: string; text: string };

/** A chat platform shows a channel's id as a link to it. */
export type Part = string | { code: string; channel?: true };

export function say(...parts: Part[]): Reply {
  return [text(...parts)];
}

export function text(...parts: Part[]): Block {
  return { kind: 'text', parts };
}

export function inline(code: string): Part {
  return { code };
}

export function codeBlock(content: string, language = ''): Block {
  return { kind: 'code', language, text: content };
}

/** For terminals, JSON and the hint log. */
export function plainText(reply: Reply): string {
  return reply
    .map((block) =>
      block.kind === 'code'
        ? block.text.replace(/^/gm, '    ')
        : block.parts.map((part) => (typeof part === 'string' ? part : `\`${part.code}\``)).join(''),
    )
    .join('\n');
}
