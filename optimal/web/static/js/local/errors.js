// @ts-check
// Bad input, in the form that the server's errors take.

export class Refusal extends Error {
  /**
   * @param {string} message The cause and the fix.
   * @param {number | null} row The row of the history that caused it, counted from 0.
   * @param {[number, string][]} suspects Each row that could be mistyped, with its likeliest colours.
   */
  constructor(message, row = null, suspects = []) {
    super(message);
    this.row = row;
    this.suspects = suspects;
  }
}

export const badRow = (row, problem, suspects = []) => new Refusal(`Row ${row + 1}: ${problem}`, row, suspects);
export const quote = (text) => `'${text.slice(0, 40)}${text.length > 40 ? "..." : ""}'`;
