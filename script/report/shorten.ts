import type { ReportMessages } from '../../constants/messages/report.ts';
import { REPORT_LIMITS } from '../../constants/report-limits.ts';
import { clip } from '../base/clip.ts';
import { type Block, code, type Item, list, paragraph, type Section, type Span, textOf, weightOf } from './document.ts';

/** Cuts every list and text to a size that follows from `limit`, and says how much is left out. */
export class Shortener {
  private hasCut = false;

  constructor(
    private readonly limit: number,
    private readonly say: ReportMessages,
  ) {}

  /** If anything is cut, a note before the last section names the format that has it all. */
  report(sections: Section[], fullFormat: string): Section[] {
    const short = sections.map((section) => this.section(section));
    const note = paragraph(...this.say.shortened(code(`--format ${fullFormat}`)));
    return this.hasCut ? short.toSpliced(-1, 0, { blocks: [note] }) : short;
  }

  section(section: Section): Section {
    return { ...section, blocks: section.blocks.map((block) => this.block(block)) };
  }

  private block(block: Block): Block {
    switch (block.kind) {
      case 'paragraph':
        return paragraph(...this.spans(block.text));
      case 'list':
        return list(this.items(block.items));
      case 'path':
        return { ...block, steps: this.steps(block.steps).map((step) => this.spans(step)) };
      case 'code':
        return { ...block, text: this.text(block.text) };
      case 'diagram':
        return block;
    }
  }

  private items(items: Item[]): Item[] {
    const kept = items.slice(0, this.limit).map(({ text, details }) => ({
      text: this.spans(text),
      details: details?.map((block) => this.block(block)),
    }));
    const hidden = weightOf(items.slice(this.limit));
    return hidden > 0 ? [...kept, { text: this.more(hidden) }] : kept;
  }

  /** Both ends of a path stay. */
  private steps(steps: Span[][]): Span[][] {
    const ends = this.limit + 2;
    const hidden = steps.length - 2 * ends;
    return hidden > 1 ? steps.toSpliced(ends, hidden, this.more(hidden)) : steps;
  }

  private more(hidden: number): Span[] {
    this.hasCut = true;
    return [this.say.more(hidden)];
  }

  private spans(spans: Span[]): Span[] {
    return spans.map((span) => {
      const text = this.text(textOf(span));
      if (typeof span === 'string') return text;
      return 'code' in span ? code(text) : { strong: text };
    });
  }

  private text(text: string): string {
    const clipped = clip(text, (this.limit + 1) * REPORT_LIMITS.charactersPerItem);
    this.hasCut ||= clipped !== text;
    return clipped;
  }
}
