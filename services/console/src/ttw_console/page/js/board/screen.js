export const paintBoard = () => {};
