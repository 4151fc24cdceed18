/** The golden angle, in degrees. */
const HUE_STEP = 137.5;

/** A hue for each number, such that neighbours get unlike colours. */
export const hueOf = (index: number): number => (index * HUE_STEP) % 360;
