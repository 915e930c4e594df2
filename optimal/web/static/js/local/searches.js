// @ts-check
export const canSearch = () => false;
export async function startEngine(_packed) {}
export const search = (_position, _budget, _objective, _guess) => null;
export const rank = (_position, _budget, _objective, _count) => null;
