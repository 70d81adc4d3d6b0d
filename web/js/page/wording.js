/** Write numbers, times and ids as a page shows them. */

/** Write seconds as `m:ss`. @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** Write an amount of money, as in "$0.25". @param {number} amount */
export const dollars = (amount) => `$${amount.toFixed(2)}`;

/** Write a date and time as this browser's user would. @param {string | number} when */
export const dated = (when) => new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Write a count with its noun, as in "1 run" or "2 runs". @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Write a scene's id as words: `int-the-hall` is "the hall". @param {string} id */
export const sceneName = (id) => id.replace(/^(int|ext)-(?=.)/, "").replaceAll("-", " ");
