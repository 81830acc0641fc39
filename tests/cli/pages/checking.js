// What the checks have in common. They use a page as a visitor would; see browser.hpp.

/** @type {(what: string, found: unknown, expected: unknown) => void} */
function expect(what, found, expected) {
  if (found !== expected) throw new Error(`${what}: ${found}, not ${expected}`);
}

/** Those that are displayed. @param {string} selector */
const every = (selector) =>
  [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

/** @param {string} selector */
const count = (selector) => every(selector).length;

/** @param {string} selector */
const text = (selector) =>
  every(selector)
    .map((element) => element.textContent)
    .join("|");

/** @param {string} selector */
const click = (selector) => /** @type {HTMLElement} */ (every(selector)[0]).click();

/** @param {string} selector */
const boxOf = (selector) => every(selector)[0].getBoundingClientRect();

/**
 * Whether there are such elements, and none sticks out of its ancestor of the given kind.
 * @param {string} selector
 * @param {string} ancestor
 */
function liesWithin(selector, ancestor) {
  const isInside = (/** @type {Element} */ element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const outer = /** @type {Element} */ (element.closest(ancestor)).getBoundingClientRect();
    return (
      Math.max(outer.left - left, right - outer.right, outer.top - top, bottom - outer.bottom) < 1.5
    );
  };
  return count(selector) > 0 && every(selector).every(isInside);
}

/** @param {() => void | Promise<void>} check */
async function report(check) {
  try {
    await check();
    const fetched = document.querySelectorAll("[src]:not([src='checks.js']), [href^=http]");
    expect("files fetched", fetched.length, 0);
    expect("fits the width", document.documentElement.scrollWidth <= innerWidth, true);
    parent.postMessage("passed", "*");
  } catch (error) {
    parent.postMessage(String(error), "*");
  }
}
