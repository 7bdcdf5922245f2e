export const compare = () => ({});
