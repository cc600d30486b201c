export const APP_LIMITS = {
  /** From the start of the app to its first answer. */
  readySeconds: 120,
  /** For an element or a text to appear. */
  waitSeconds: 10,
  /** For a page to load, a call to return or a data command to end. */
  requestSeconds: 30,
  /** For the requests that an action set off. A page that polls is never quiet. */
  settleSeconds: 2,
  exitMilliseconds: 500,
  scenarioSeconds: 300,
  steps: 100,
  treeCharacters: 6000,
  answerCharacters: 1500,
  /** Errors or failed requests that are kept of one step. */
  incidents: 10,
  /** A screenshot of a longer page is cut. */
  pagePixels: 4000,
} as const;

export const VIEWPORTS = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 375, height: 740 },
} as const;

export const BROWSER_VARIABLE = 'RIPPLEGATE_BROWSER';

/** Tried under each folder of the PATH, and under those where macOS and Windows keep programs. */
export const BROWSER_PROGRAMS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'Google Chrome.app/Contents/MacOS/Google Chrome',
  'Chromium.app/Contents/MacOS/Chromium',
  'Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

export const ACCESSIBILITY_STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];
