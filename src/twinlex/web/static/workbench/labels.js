// Where the map's labels go, so that each dot has one, and they cover neither each other nor a dot.

const HEIGHT = 15;
const GAP = 2;
const SEARCH_STEP = 8;
// Which way a label lies from its dot, in order of preference.
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The point of a box that is nearest to a dot. */
export const nearestPoint = (box, { x, y }) => ({
  x: clamp(x, box.x, box.x + box.width),
  y: clamp(y, box.y, box.y + box.height),
});

/**
 * For dots of {x, y, radius, labelWidth}, the most important first, each label's box.
 * One that found no room beside its dot lies in the nearest free place, and is `remote`.
 */
export function placeLabels(dots, frame) {
  const taken = dots.map(({ x, y, radius }) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));
  const inside = (box) =>
    box.x >= 0 && box.y >= 0 && box.x + box.width <= frame.width && box.y + box.height <= frame.height;
  const take = (boxes) => {
    const free = boxes.find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free;
  };
  const beside = dots.map((dot) => take(DIRECTIONS.map((direction) => boxBeside(dot, direction))));
  return dots.map((dot, place) => {
    const inView = inside({ ...dot, width: 0, height: 0 });
    return beside[place] || (inView && take(boxesByDistance(dot, frame))) || boxBeside(dot, DIRECTIONS[0]);
  });
}

function boxBeside({ x, y, radius, labelWidth: width }, [right, down]) {
  const reach = radius + GAP;
  return {
    x: x - width / 2 + right * (width / 2 + reach + (down ? -GAP : GAP)),
    y: y - HEIGHT / 2 + down * (HEIGHT / 2 + (right ? GAP : reach)),
    width,
    height: HEIGHT,
  };
}

function boxesByDistance(dot, frame) {
  const boxes = [];
  for (let y = 0; y < frame.height; y += SEARCH_STEP) {
    for (let x = 0; x < frame.width; x += SEARCH_STEP) {
      const box = { x, y, width: dot.labelWidth, height: HEIGHT, remote: true };
      const near = nearestPoint(box, dot);
      boxes.push(Object.assign(box, { distance: Math.hypot(near.x - dot.x, near.y - dot.y) }));
    }
  }
  return boxes.sort((a, b) => a.distance - b.distance);
}
