// What the evaluators score, from 1 to 10. The scored examples calibrate them, and a project can replace those.

export interface Dimension {
  question: string;
  /** By score. */
  examples: Record<string, string>;
  /** One score below its threshold fails a sprint. */
  threshold?: number;
  /** Its share of a design's total. */
  weight?: number;
}

export const APP_RUBRIC = {
  depth: {
    question: 'Do the features that were asked for really work, or do they only look as if they did?',
    threshold: 7,
    examples: {
      3: 'The filter chips light up, but the list under them never changes. The totals are fixed numbers.',
      5: 'A note can be added and edited, but the edit is lost on reload, and search ignores all but the title.',
      7: 'Everything that was asked for acts on real data, and what is to be kept survives a restart. Empty lists say what to do next.',
      9: 'The same, and the features work together: renaming a tag updates the filter, the counts and the export.',
    },
  },
  functionality: {
    question: 'Can a newcomer finish each task without guessing, also after a mistake?',
    threshold: 7,
    examples: {
      3: 'Save does nothing until the page is reloaded. An empty title gives a 500.',
      5: 'The main path works, but a refused form gives no message and loses what was typed.',
      7: 'Each task works at the first try. Bad input gets a message, or a 4xx, that names the field.',
      9: 'The same with the keyboard alone, on a phone, after a double click and with 200 characters in a name.',
    },
  },
  visual: {
    question:
      'Do the pages look like one finished product? In an existing app: does the new part look as if it belongs?',
    threshold: 6,
    examples: {
      2: "The browser's default fonts and buttons, or text that overlaps or cannot be read.",
      4: 'Styled, but controls of three heights sit in one row, and the phone has to scroll sideways.',
      6: 'Plain and tidy: one spacing scale, a clear main action, readable at both widths. Or just like the pages around it.',
      9: 'Type, colour and layout suit this very product, and empty, busy and error states are designed too.',
    },
  },
  code: {
    question: 'Would a maintainer merge the new code as it is?',
    threshold: 6,
    examples: {
      3: "Users' text goes into innerHTML or SQL unescaped, or errors are caught and dropped.",
      5: 'It works, but one 200-line handler holds routing, rules and storage, and a rule is written twice.',
      7: "Small named functions in the project's own style. Input is checked once, at the edge.",
      9: 'The same, and the next feature would plainly need one new function and one test.',
    },
  },
} satisfies Record<string, Dimension>;

export const DESIGN_RUBRIC = {
  quality: {
    question:
      'Design quality: is the page one coherent whole, in which colour, type, layout and imagery make one mood that suits its subject?',
    weight: 2,
    examples: {
      3: 'A stack of unrelated sections: a dark hero, pastel cards, a stock table. Any could be swapped out unnoticed.',
      5: 'Consistent and clean, with no mood. With other words it would sell any other product.',
      7: 'A ferry timetable set like a harbour board: one condensed face, signal colours, ruled rows. The footer forgets it.',
      9: 'That idea decides everything, down to the focus ring and the phone layout. Nothing could be taken away.',
    },
  },
  originality: {
    question:
      'Originality: do you see decisions made for this subject? Templates, library defaults and the stock look of generated pages score low, however polished.',
    weight: 2,
    examples: {
      2: 'A centred headline on a purple gradient, two pill buttons, three white cards with emoji, a row of statistics.',
      4: 'The same skeleton in a fashionable skin: cream paper with a serif, one italic word and a rust accent, or near-black with one neon accent. Small capital labels, sections numbered 01 02 03.',
      6: 'One real idea, such as a drawing made for the subject, above sections that follow the usual order.',
      8: 'The structure comes from the subject: a seed catalogue laid out as a sowing calendar, which is also its navigation.',
      10: 'You have not seen it before, would know it from a thumbnail, and it makes the content easier to grasp.',
    },
  },
  craft: {
    question: 'Craft: are hierarchy, spacing, alignment and contrast right, at both widths?',
    weight: 1,
    examples: {
      3: 'Text overlaps a drawing or is cut off. On the phone the desktop layout is merely squeezed.',
      5: 'Readable, with uneven gaps, a large dead area, tiny captions or lines of 120 characters.',
      7: 'One type scale and one spacing scale, kept throughout. One or two awkward line breaks.',
      9: 'You looked for a flaw in all four screenshots and found none.',
    },
  },
  functionality: {
    question:
      'Functionality: whatever its looks, can a visitor tell what the page is for, find the main action and do it?',
    weight: 1,
    examples: {
      3: 'The main button does nothing, or the navigation is missing on the phone.',
      5: 'The main action works, but lies below two screens of decoration, and some links lead nowhere.',
      7: 'The purpose is clear on the first screen, and every control that you tried responds.',
      9: 'The same with the keyboard, and a mistake in a form gets a helpful message.',
    },
  },
} satisfies Record<string, Dimension>;
