// @ts-check
// Why a request was not answered, whichever back end it went to.

export class Refusal extends Error {
  /**
   * @param {string} message The cause and the fix.
   * @param {number | null} row The row of the history that caused it, counted from 0.
   * @param {[number, string][]} suspects Each row that could be mistyped, with its likeliest colours.
   * @param {boolean} isBadInput Whether the request is at fault, so that trying it again is of no use.
   */
  constructor(message, row = null, suspects = [], isBadInput = true) {
    super(message);
    this.row = row;
    this.suspects = suspects;
    this.isBadInput = isBadInput;
  }
}

export const badRow = (row, problem, suspects = []) => new Refusal(`Row ${row + 1}: ${problem}`, row, suspects);
export const failure = (message) => new Refusal(message, null, [], false);
export const quote = (text) => `'${text.slice(0, 40)}${text.length > 40 ? "..." : ""}'`;
